package org.simt.bench.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.simt.Gpu;
import org.simt.bench.io.WholeFile;
import org.simt.bench.workload.Workload;
import org.simt.bench.workload.WorkloadResult;

final class TexturesInWorkloadsTest {
  private static final Path MODULE =
      Path.of("../examples/workloads/upscale/kernel.ptx").toAbsolutePath();

  private static final String WORKLOAD =
      """
      module: '%s'
      buffers:
        image: {type: f32, count: 16, iota: [0, 4]}
        result: {type: f32, count: 4}
      textures:
        small: {buffer: image, size: [2, 1], filter: linear}
        flat: {buffer: image, size: [2, 2], layout: pitch, pitchBytes: 32}
      surfaces:
        large: {buffer: result, size: [4, 1]}
      launches:
      - {kernel: upscale, grid: 1, block: 4, args: [small, large]}
      outputs: {result: {}}
      """
          .formatted(MODULE);

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {"small | 1", "[{ptr: small}] | 1", "flat | 0"})
  void whatASurfaceWroteIsAnOutputAndItsCopyIsNotTimed(String texture, float second) {
    try (Gpu gpu = Gpu.create()) {
      WorkloadResult result = Workload.load(edited("[small,", "[" + texture + ",")).run(gpu);

      assertThat(result.buffer("result").asFloats().toArray())
          .containsExactly(0, second, 4 - second, 4);
      assertThat(result.timeline().operations()).hasSize(1);
    }
  }

  @Test
  void aSweepCanChangeTheTextureAndCompareTheGpu() {
    Path workload = edited("grid", "grid");
    Path sweep = folder.resolve("sweep.yaml");
    WholeFile.write(sweep, "workloads: workload.yaml\nlaunch: {args: {0: [small, flat]}}");

    Terminal.run("sweep", sweep, "--out", folder.resolve("out")).succeeded();

    assertThat(folder.resolve("out/results.csv"))
        .content()
        .hasLineCount(3)
        .contains("small", "flat");
    assertThat(Terminal.run("compare", workload, "--gpu", "a100,h100").succeeded().out())
        .contains("a100", "h100");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          filter: linear   | filter: cubic                | 6  | unknown filter 'cubic'
          filter: linear   | adress: [wrap]               | 6  | did you mean address?
          filter: linear   | address: [wrap, repeat]      | 6  | unknown address mode 'repeat'
          filter: linear   | address: []                  | 6  | one to three modes
          filter: linear   | border: [1]                  | 6  | four numbers
          filter: linear   | border: 1, borderBits: 1     | 6  | not both
          filter: linear   | channels: 3                  | 6  | 1, 2 or 4 channels
          filter: linear   | read: normalized             | 6  | holds f32
          filter: linear   | type: s32, filter: linear    | 6  | a linear filter needs floats
          filter: linear   | levels: 3                    | 6  | at most 2 levels
          filter: linear   | levelBias: .nan              | 6  | must be finite
          filter: linear   | layout: cubemap              | 6  | square
          filter: linear   | layout: linear               | 6  | 'size' is [width]
          filter: linear   | pitchBytes: 32               | 6  | goes with `layout: pitch`
          size: [2, 1]     | size: [2, 9]                 | 6  | more than image
          size: [2, 1]     | size: [200000, 1]            | 6  | at most 131072 x 65536
          size: [2, 1]     | size: [2, 0]                 | 6  | 0
          image: {type: f32 | image: {type: f64           | 6  | 'image' holds f64
          pitchBytes: 32   | pitchBytes: 40               | 7  | multiple of 32
          pitchBytes: 32   | offsetBytes: 100             | 7  | past the end of image
          flat:            | image:                       | 7  | already names
          buffer: result   | buffer: reslut               | 9  | did you mean result?
          buffer: result   | buffer: image                | 9  | 'small' and 'large' share the CUDA array of 'image'
          size: [4, 1]     | size: [4], layout: linear    | 9  | a surface needs a CUDA array
          size: [4, 1]     | size: [4, 1], filter: point  | 9  | 'filter'
          small, large]    | [{ptr: smal}], large]        | 11 | did you mean small?
          small, large]    | small, result]               | 11 | no kernel may take its address
          small, large]    | small, large], upload: image | 11 | no timed copies
          """)
  void aMistakeHasItsLineAndCause(String old, String replacement, int line, String cause) {
    assertThat(Terminal.run("run", edited(old, replacement)).refusal())
        .contains("workload.yaml:" + line + ": ", cause);
  }

  private Path edited(String old, String replacement) {
    assertThat(WORKLOAD).contains(old);
    Path file = folder.resolve("workload.yaml");
    WholeFile.write(file, WORKLOAD.replace(old, replacement));
    return file;
  }
}
