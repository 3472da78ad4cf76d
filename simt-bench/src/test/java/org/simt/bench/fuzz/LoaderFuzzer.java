package org.simt.bench.fuzz;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.simt.Gpu;
import org.simt.bench.workload.GpuFile;
import org.simt.bench.workload.Workload;
import org.simt.bench.workload.spec.BufferSpec;
import org.simt.bench.workload.spec.SourceFile;
import org.simt.bench.workload.spec.WorkloadReader;
import org.simt.bench.workload.spec.WorkloadSpec;
import org.simt.config.GpuConfig;
import org.simt.diagnostic.InvalidInputException;
import org.simt.diagnostic.KernelFaultException;

/**
 * Jazzer's target for the loaders. Whatever the bytes, as a workload, a GPU file or a {@code .npy}
 * file they are refused as invalid input, or they load; a small workload then runs.
 */
public final class LoaderFuzzer {
  private static final GpuConfig TINY = GpuConfig.tiny();
  private static final int LARGEST_BUFFER = 1 << 14;
  private static final int WARP_INSTRUCTIONS = 50;

  /** Without a slash, however it is spelt, no input names a file outside its folder. */
  private static final Pattern SLASH = Pattern.compile("/|(?i)\\\\[xu]0*2f");

  private static final String MODULE =
      """
      .version 8.0
      .target sm_90
      .address_size 64
      .const .f32 weights[4];
      .entry k(.param .u64 x, .param .s32 n, .param .f32 a, .param .align 8 .b8 pair[16]) {
        .reg .b64 %x;
        ld.param.u64 %x, [x]; st.global.u8 [%x], 1;
      }
      """;

  private static final String READS_ARRAY =
      """
      module: kernel.ptx
      buffers: {x: {file: data.npy}}
      launches: [{kernel: k, grid: 1, block: 1, args: [x, 1, 1, [{ptr: x}, {u64: 1}]]}]
      """;

  private static Path ownFolder;

  private LoaderFuzzer() {}

  /** Jazzer passes on its {@code --target_args}: the folder to work in. */
  public static void fuzzerInitialize(String[] arguments) throws IOException {
    ownFolder = Files.createDirectories(Path.of(arguments[0]));
  }

  public static void fuzzerTestOneInput(byte[] input) throws IOException {
    loads(input, ownFolder);
  }

  /** Returns whether the bytes made sense as any of the three. */
  static boolean loads(byte[] input, Path folder) throws IOException {
    String text = new String(input, ISO_8859_1);
    boolean isArray = text.startsWith("\u0093NUMPY");
    Path file = folder.resolve("input.yaml");
    Files.writeString(folder.resolve("kernel.ptx"), MODULE);
    Files.write(folder.resolve("data.npy"), input);
    Files.writeString(
        file, isArray ? READS_ARRAY : SLASH.matcher(text).replaceAll("_"), ISO_8859_1);
    return succeeds(() -> GpuFile.load(file)) || succeeds(() -> run(file));
  }

  private static void run(Path file) {
    WorkloadSpec spec = WorkloadReader.read(file);
    boolean small =
        Stream.concat(spec.buffers().stream(), spec.symbols().stream())
            .mapToLong(BufferSpec::count)
            .allMatch(count -> count <= LARGEST_BUFFER);
    if (small && spec.module() instanceof SourceFile) {
      try (Gpu gpu = Gpu.create(TINY)) {
        Workload.load(file)
            .run(gpu, launch -> launch.functional().instructionBudget(WARP_INSTRUCTIONS));
      }
    }
  }

  private static boolean succeeds(Runnable load) {
    try {
      load.run();
      return true;
    } catch (InvalidInputException | KernelFaultException refused) {
      return false;
    }
  }
}
