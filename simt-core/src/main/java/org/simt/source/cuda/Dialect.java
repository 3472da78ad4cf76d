package org.simt.source.cuda;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.simt.diagnostic.InvalidInputException;

/** How each compiler is asked for PTX, the preferred one first. */
public enum Dialect {
  NVCC(List.of("nvcc", "nvcc.exe"), "") {
    @Override
    List<String> targetsQuestion() {
      return List.of("--list-gpu-code");
    }

    @Override
    List<String> arguments(String target, NvccFlags flags, ScratchFolder scratch) {
      for (String flag : flags.words()) {
        if (flag.contains("$") || flag.contains("`")) {
          throw new InvalidInputException(
              "the flag " + flag + " has a $ or a backquote, which nvcc would hand to a shell");
        }
      }
      List<String> arguments = new ArrayList<>(List.of("-ptx", "-arch=" + target));
      // nvcc warns when it is told both.
      if (!flags.has("-G")) {
        arguments.add("-lineinfo");
      }
      arguments.addAll(flags.without(HANDLED));
      return arguments;
    }
  },

  /** Chosen only where there is no nvcc, and so with none of the toolkit's headers. */
  CLANG(
      List.of("clang++", "clang", "clang++.exe", "clang.exe"),
      "\nWith clang, simt declares only the core of CUDA C++. For CUDA's headers, its math library"
          + " and host code, install the CUDA Toolkit and put nvcc on the PATH.") {
    @Override
    List<String> targetsQuestion() {
      return List.of("--target=nvptx64", "--print-supported-cpus");
    }

    @Override
    List<String> arguments(String target, NvccFlags flags, ScratchFolder scratch)
        throws IOException {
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
      arguments.add("--cuda-gpu-arch=" + target);
      arguments.addAll(List.of("-Xclang", "-target-feature", "-Xclang", ptxVersionFor(target)));
      flags.without(HANDLED).forEach(flag -> arguments.addAll(translate(flag)));
      return arguments;
    }

    /**
     * Without a toolkit to ask, clang assumes an old PTX. The version must have the target, and yet
     * be known to the oldest clang that has it.
     */
    private static String ptxVersionFor(String target) {
      return switch (target.replaceFirst("^(sm_1\\d\\d)[af]$", "$1")) {
        case "sm_87" -> "+ptx74";
        case "sm_89", "sm_90" -> "+ptx78";
        case "sm_90a" -> "+ptx80";
        case "sm_100", "sm_101", "sm_120" -> target.endsWith("f") ? "+ptx88" : "+ptx87";
        case "sm_103", "sm_121" -> "+ptx88";
        case "sm_88", "sm_110" -> "+ptx90";
        default -> "+ptx71";
      };
    }

    private static List<String> translate(String flag) {
      return switch (flag) {
        case "-G" -> List.of("-O0", "-g");
        case "-use_fast_math" -> List.of("-ffast-math");
        case "-fmad=false" -> List.of("-ffp-contract=off");
        case "-ftz=true" -> List.of("-fcuda-flush-denormals-to-zero");
        case "-rdc=true" -> List.of("-fgpu-rdc");
        case "-fmad=true", "-ftz=false", "-rdc=false" -> List.of();
        case "-expt-relaxed-constexpr", "-extended-lambda" -> List.of(); // Always on.
        default ->
            flag.startsWith("-Xcompiler=")
                ? List.of(flag.split("=", 2)[1].split("[, ]"))
                : List.of(flag.replaceFirst("^(-[DI])=", "$1"));
      };
    }
  };

  /** The flags that become the target, that are for {@code ptxas}, or that are always given. */
  private static final Set<String> HANDLED =
      Set.of("-arch", "-gencode", "-code", "-maxrregcount", "-Xptxas", "-lineinfo");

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

  /** The arguments that make the compiler list its targets. */
  abstract List<String> targetsQuestion();

  /** The arguments before the input file. Files that they name go into {@code scratch}. */
  abstract List<String> arguments(String target, NvccFlags flags, ScratchFolder scratch)
      throws IOException;
}
