package org.simt.bench.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.simt.DeviceInts;
import org.simt.Gpu;
import org.simt.Launch;
import org.simt.Struct;
import org.simt.TensorMap;
import org.simt.bench.exec.CProgram;
import org.simt.bench.workload.Workload;
import org.simt.config.GpuConfig;

/** The three ways in which users make a tensor map, each of the numbers 0, 1, 2 and so on. */
final class TensorMapsTest {
  private static final Path KERNEL =
      Path.of("src/test/resources/tensor-maps/kernel.ptx").toAbsolutePath();

  @TempDir Path folder;

  @Test
  void aMapOfTheLibraryIsDenseAndHasItsArraysType() {
    try (Gpu gpu = Gpu.create(GpuConfig.tiny())) {
      DeviceInts x = gpu.copyOf(IntStream.range(0, 64).toArray());
      DeviceInts out = gpu.ints(8);
      Launch load = gpu.load(KERNEL).kernel("load").grid(1).block(1);

      load.launch(TensorMap.of(x, 4, 3, 2).tiled(4, 2, 1), out, 0);
      assertThat(out.toArray()).containsExactly(16, 17, 18, 19, 20, 21, 22, 23);

      TensorMap later = TensorMap.of(x.slice(8, 56), 4, 2, 2).tiled(4, 2, 1);
      load.launch(Struct.empty().tensorMap(later), out, 0);
      assertThat(out.toArray()).containsExactly(20, 21, 22, 23, 0, 0, 0, 0);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          size: [4, 3, 2], box: [4, 2, 1]                                        | 0 | 16 | 20
          size: [4, 3, 2], box: [4, 2, 1], offsetBytes: 16                       | 0 | 20 | 24
          size: [4, 3, 2], box: [4, 2, 1], strideBytes: [32, 128]                | 0 | 40 | 48
          size: [4, 4, 2], box: [4, 4, 1], elementStrides: [1, 2, 1]             | 0 | 20 | 28
          size: [4, 2, 2], box: [4, 2, 1], type: f32, outside: nan               | 0 | 12 | 0x7ff77ff7
          size: [4, 3, 3], im2col: {channels: 4, pixels: 2}                      | 1 | 16 | 20
          size: [4, 3, 3], im2col: {upperCorner: [-1], channels: 4, pixels: 2}   | 1 | 16 | 24
          """)
  void aWorkloadsKeysAreTheDriversArguments(String keys, int column, int first, String fifth)
      throws IOException {
    int[] out = outputOf(workload("m: {buffer: x, " + keys + "}", column), "out");

    assertThat(out[0]).isEqualTo(first);
    assertThat(out[4]).isEqualTo(Integer.decode(fifth));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          m: {buffer: y, size: 8, box: 8}                     | unknown buffer 'y'
          x: {buffer: x, size: 8, box: 8}                     | 'x' already names a buffer
          m: {buffer: x, size: 8}                             | either 'box' or 'im2col'
          m: {buffer: x, size: 8, box: 8, swizle: 32}         | unknown key 'swizle'
          m: {buffer: x, size: 8, box: 8, type: f8}           | unknown type 'f8'
          m: {buffer: x, size: [], box: []}                   | the rank is 0
          m: {buffer: x, size: 8, box: [8, 1]}                | box has 2 numbers
          m: {buffer: x, size: [5, 2], box: [4, 1]}           | strideBytes[0] is 20
          m: {buffer: x, size: 8, box: 8, offsetBytes: 4}     | not a multiple of 16
          m: {buffer: x, size: 8, box: 8, offsetBytes: 512}   | past the end of x
          m: {buffer: x, size: 8, box: 8, outside: nan}       | which s32 does not have
          m: {buffer: x, size: 8, box: 16, swizzleBytes: 32}  | more than its swizzle
          """)
  void aBadMapIsRefusedOnItsLine(String map, String cause) throws IOException {
    Path file = workload("m0: {buffer: x, size: 8, box: 8}\n  " + map, 0);
    Files.writeString(file, Files.readString(file).replace("args: [m,", "args: [m0,"));

    assertThat(Terminal.run("run", file).refusal()).contains("workload.yaml:7: ", cause);
  }

  @Test
  void aWorkloadsStructHoldsAMapByValue() throws IOException {
    Path file = workload("m: {buffer: x, size: [4, 3, 2], box: [4, 2, 1]}", 0);
    String plain = Files.readString(file);

    Files.writeString(file, plain.replace("[m,", "[[{tensorMap: m}],"));
    assertThat(outputOf(file, "out")).startsWith(16, 17);
    Files.writeString(file, plain.replace("[m,", "[[{ptr: m}],"));
    assertThat(Terminal.run("run", file).refusal()).contains("write {tensorMap: m}");
    Files.writeString(file, plain.replace("[m,", "[[{tensorMap: x}],"));
    assertThat(Terminal.run("run", file).refusal()).contains("unknown tensor map 'x'");
  }

  @Test
  void aCaptureFollowsTheAddressInAProgramsMap() throws IOException {
    CProgram program =
        CProgram.of(
            folder,
            """
            int cuModuleLoad(), cuTensorMapEncodeTiled();
            int host[64], *x, *out, column = 0, box[] = {4, 2, 1}, steps[] = {1, 1, 1};
            long size[] = {4, 3, 2}, strides[] = {16, 48};
            _Alignas(64) char map[128];
            void *module, *kernel, *arguments[] = {map, &out, &column};
            for (int i = 0; i < 64; i++) host[i] = i;
            return cudaMalloc(&x, 256L) || cudaMalloc(&out, 32L) || cudaMemcpy(x, host, 256L, UP)
                || cuModuleLoad(&module, "%s") || cuModuleGetFunction(&kernel, module, "load")
                || cuTensorMapEncodeTiled(map, 3, 3, x + 4, size, strides, box, steps, 0, 0, 0, 0)
                || cuLaunchKernel(kernel, 1, 1, 1, 1, 1, 1, 0, NULL, arguments, NULL) || cudaDeviceSynchronize();
            """
                .formatted(KERNEL));
    Path saved = folder.resolve("saved");

    Terminal.run("exec", "--gpu=tiny", "--capture", saved, "--", program.file()).succeeded();

    assertThat(outputOf(saved, "arg1")).containsExactly(20, 21, 22, 23, 24, 25, 26, 27);
  }

  private Path workload(String maps, int column) throws IOException {
    return Files.writeString(
        folder.resolve("workload.yaml"),
        """
        module: %s
        buffers:
          x: {type: s32, count: 64, iota: [0, 1]}
          out: {type: s32, count: 8}
        tensorMaps:
          %s
        launches: [{kernel: load, grid: 1, block: 1, args: [m, out, %d]}]
        """
            .formatted(KERNEL, maps, column));
  }

  private static int[] outputOf(Path workload, String buffer) {
    try (Gpu gpu = Gpu.create(GpuConfig.tiny())) {
      return Workload.load(workload).run(gpu).buffer(buffer).asInts().toArray();
    }
  }
}
