package org.simt.execute.isa.decode;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Recognises the parts of PTX that simt does not run, so that a refusal can say which one it met.
 */
final class MissingFeatures {
  private MissingFeatures() {}

  /**
   * The feature that an instruction belongs to, or null if simt has it or has never heard of it.
   */
  static @Nullable String usedBy(String name, List<String> modifiers) {
    return switch (name) {
      case "tex" ->
          modifiers.contains("2dms") || modifiers.contains("a2dms")
              ? "multisample textures, which only a graphics API can make"
              : null;
      case "tcgen05" -> "fifth-generation tensor cores (tcgen05)";
      case "tensormap", "cp" ->
          Stream.of("swizzle_atomicity", "cta_group::", "tile::", "im2col::", "cp_mask")
                  .anyMatch(prefix -> hasPrefix(modifiers, prefix))
              ? "Blackwell's bulk copies"
              : null;
      case "clusterlaunchcontrol" -> "Blackwell's control of cluster launches";
      case "st", "red" ->
          modifiers.contains("async") && modifiers.contains("release")
              ? "Blackwell's asynchronous stores to global memory"
              : modifiers.contains("bulk") ? "Blackwell's bulk copies" : null;
      case "cvt" -> modifiers.contains("rs") ? "stochastic rounding" : null;
      case "ldmatrix", "stmatrix" ->
          modifiers.contains("b8") || modifiers.contains("b8x16")
              ? "Blackwell's matrix shapes"
              : null;
      case "multimem" -> "multicast memory (multimem)";
      case "mma" -> hasPrefix(modifiers, "kind::") ? "Blackwell's matrix shapes" : null;
      default -> null;
    };
  }

  private static boolean hasPrefix(List<String> modifiers, String prefix) {
    return modifiers.stream().anyMatch(modifier -> modifier.startsWith(prefix));
  }
}
