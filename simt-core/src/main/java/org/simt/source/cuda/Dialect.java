package org.simt.source.cuda;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.simt.diagnostic.InvalidInputException;

/** How each compiler is asked for PTX, the preferred one first. */
public enum Dialect {
  NVCC(List.of("nvcc", "nvcc.exe"), "") {
    @Override
    List<String> arguments(List<String> flags, ScratchFolder scratch) {
      for (String flag : flags) {
        if (flag.contains("$") || flag.contains("`")) {
          throw new InvalidInputException(
              "the flag " + flag + " has a $ or a backquote, which nvcc would hand to a shell");
        }
      }
      List<String> arguments = new ArrayList<>(List.of("-ptx"));
      // nvcc warns when it is told either thing twice.
      if (!hasAny(flags, "-arch", "--gpu-architecture", "-gencode", "--generate-code")) {
        arguments.add("-arch=sm_90");
      }
      if (flags.stream().noneMatch(Dialect::isDebug)) {
        arguments.add("-lineinfo");
      }
      arguments.addAll(flags);
      return arguments;
    }
  },

  /** Chosen only where there is no nvcc, and so with none of the toolkit's headers. */
  CLANG(
      List.of("clang++", "clang", "clang++.exe", "clang.exe"),
      "\nWith clang, simt declares only the core of CUDA C++. For CUDA's headers, its math library"
          + " and host code, install the CUDA Toolkit and put nvcc on the PATH.") {
    @Override
    List<String> arguments(List<String> flags, ScratchFolder scratch) throws IOException {
      Path prelude = scratch.resolve("prelude.h");
      try (InputStream text = Dialect.class.getResourceAsStream("prelude.h")) {
        Files.copy(Objects.requireNonNull(text), prelude);
      }
      for (String header : List.of("cuda.h", "cuda_runtime.h", "device_launch_parameters.h")) {
        Files.createFile(scratch.resolve(header));
      }
      List<String> arguments =
          new ArrayList<>(
              List.of(
                  "-xcuda",
                  "-S",
                  "--cuda-device-only",
                  "-nocudainc",
                  "-nocudalib",
                  "-Wno-unknown-cuda-version",
                  "-std=c++17",
                  "-O3",
                  "-gline-tables-only",
                  "-include",
                  prelude.toString(),
                  "-I" + prelude.getParent()));
      if (!hasAny(flags, "-arch=", "--cuda-gpu-arch=")) {
        arguments.add("--cuda-gpu-arch=sm_80");
      }
      // Without a toolkit to ask, older versions assume a PTX that has no warp collectives.
      arguments.addAll(List.of("-Xclang", "-target-feature", "-Xclang", "+ptx71"));
      flags.forEach(flag -> arguments.addAll(translate(flag)));
      return arguments;
    }

    private static List<String> translate(String flag) {
      if (isDebug(flag)) {
        return List.of("-O0", "-g");
      }
      return switch (flag) {
        case "-lineinfo", "--generate-line-info" -> List.of();
        case "-use_fast_math", "--use_fast_math" -> List.of("-ffast-math");
        default -> List.of(flag.replaceFirst("^-arch=", "--cuda-gpu-arch="));
      };
    }
  };

  @SuppressWarnings("ImmutableEnumChecker") // List.of
  private final List<String> programs;

  private final String advice;

  Dialect(List<String> programs, String advice) {
    this.programs = programs;
    this.advice = advice;
  }

  List<String> programs() {
    return programs;
  }

  /** What to add to the compiler's own errors. */
  String advice() {
    return advice;
  }

  /** The arguments before the input file. Files that they name go into {@code scratch}. */
  abstract List<String> arguments(List<String> flags, ScratchFolder scratch) throws IOException;

  private static boolean isDebug(String flag) {
    return flag.equals("-G") || flag.equals("--device-debug");
  }

  private static boolean hasAny(List<String> flags, String... prefixes) {
    return flags.stream().anyMatch(flag -> List.of(prefixes).stream().anyMatch(flag::startsWith));
  }
}
