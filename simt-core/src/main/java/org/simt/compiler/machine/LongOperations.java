package org.simt.compiler.machine;

import org.simt.compiler.ir.Node;
import org.simt.execute.isa.PtxType;

/**
 * The sequences of division, remainder, reciprocal and square root, as {@link Sequence} spells
 * them. Each is the path that ordinary operands take; the rare ones that call a slower routine,
 * such as subnormal floats, are not charged for it.
 */
final class LongOperations {
  /** IABS, I2F, MUFU.RCP, F2I and one Newton step: all that depends only on a 32-bit divisor. */
  private static final String SIGNED_RECIPROCAL = "aXXIXiIIiW";

  private static final String UNSIGNED_RECIPROCAL = "xXIXiIIW";

  private LongOperations() {}

  static String of(Node node) {
    PtxType type = node.type();
    if (type == PtxType.F32) {
      return single(node);
    }
    if (type == PtxType.F64) {
      return dual(node);
    }
    if (type.bits() == Long.SIZE) {
      return wide(node);
    }
    String rest =
        node.is("div")
            ? (type.isSigned() ? "aacWICIicCIIA" : "icWICIaCIA")
            : (type.isSigned() ? "aciWICIcCAIA" : "cWIICACIA");
    return node.awaited().isEmpty() ? reciprocal(node) + rest : rest;
  }

  /** The part of a division that divisions by one value share; empty if it has none. */
  static String reciprocal(Node division) {
    PtxType type = division.type();
    if (type == PtxType.F32) {
      return division.has("full")
          ? "ccFFX"
          : !division.has("approx") ? "" : division.has("ftz") ? "x" : "cFX";
    }
    return type.bits() == Long.SIZE
        ? ""
        : type.isSigned() ? SIGNED_RECIPROCAL : UNSIGNED_RECIPROCAL;
  }

  private static String single(Node node) {
    boolean flushes = node.has("ftz");
    if (node.is("div") && !reciprocal(node).isEmpty()) {
      String rest = node.has("full") ? "fFF" : flushes ? "f" : "fF";
      return node.awaited().isEmpty() ? reciprocal(node) + "F" + rest.substring(1) : rest;
    }
    if (node.has("approx")) {
      return flushes ? "x" : node.is("rcp") ? "iccAAFXF" : "cFXF";
    }
    return switch (node.name()) {
      case "div" -> "vxcFFFFFJY";
      case "rcp" -> "viACJXFFFY";
      default -> "vxaCJFfFFY";
    };
  }

  private static String dual(Node node) {
    if (node.has("approx") && node.has("ftz")) {
      return "xi";
    }
    return switch (node.name()) {
      case "div" -> "vixcDDDDDDDDFCJY";
      case "rcp" -> "vxicDDDDDJY";
      case "sqrt" -> "viixicDDDdDDaiDDJY";
      default -> "viixicDDDdDJY";
    };
  }

  /** A call to a routine that refines a float reciprocal in 64-bit fixed point, then corrects. */
  private static String wide(Node node) {
    String call = "iajXXIX";
    String refine = "WIIAIWiWWIiAiAIWIIAiIWiWWIiAiAI";
    String quotient = "WiWWIiAIWIIAcI";
    String correct = node.is("div") ? "CaiAaaACaiAaccAa" : "CaiAaCaiAccAa";
    return call + (node.type().isSigned() ? "aicAaaicAa" : "") + refine + quotient + correct + "ij";
  }
}
