package org.simt.execute.isa.rules;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.simt.DeviceFloats;
import org.simt.DeviceInts;
import org.simt.Gpu;
import org.simt.KernelModule;
import org.simt.Simt;
import org.simt.config.GpuConfig;

/** A GPU runs a module of any target, but no instruction that it lacks. */
class AvailabilityTest {
  private static final String MODULE =
      """
      .version 9.0
      .target sm_90
      .func inner() { .reg .b32 r; .reg .b16 h; .reg .b64 d; .reg .pred p;
        %s;
        ret;
      }
      .entry reaches(.param .u64 out) { .reg .b64 d; call inner; ld.param.u64 d, [out]; st.u32 [d], 1; }
      .entry spared(.param .u64 out) { .reg .b64 d; ld.param.u64 d, [out]; st.u32 [d], 1; }
      """;

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          tanh.approx.f32 r, r                 | v100    | 7.0 | t4      | 7.5
          redux.sync.add.u32 r, r, -1          | t4      | 7.5 | a100    | 8.0
          cp.async.wait_all                    | v100    | 7.0 | a100    | 8.0
          max.xorsign.abs.f32 r, r, r          | a100    | 8.0 | rtx3090 | 8.6
          cvt.rn.f16x2.e4m3x2 r, h             | orin    | 8.7 | rtx4090 | 8.9
          mul.bf16 h, h, h                     | rtx4090 | 8.9 | h100    | 9.0
          mma.sync.aligned.m8n8k4.row.col.f64.f64.f64.f64 {d, d}, {d}, {d}, {d, d} | t4 | 7.5 | a100 | 8.0
          """)
  void onlyAKernelThatReachesTheInstructionIsRefused(
      String instruction, String older, String has, String first, String needs) {
    try (Gpu gpu = Gpu.create(GpuConfig.preset(older))) {
      KernelModule module = gpu.loadPtx("k.ptx", MODULE.formatted(instruction));
      assertThatThrownBy(() -> run(gpu, module, "reaches"))
          .hasMessageStartingWith("k.ptx:4: cannot run " + instruction.split(" ", 2)[0])
          .hasMessageContaining("needs compute capability " + needs + ", and this GPU has " + has);
      assertThat(run(gpu, module, "spared")).isOne();
    }
    try (Gpu gpu = Gpu.create(GpuConfig.preset(first))) {
      assertThat(run(gpu, gpu.loadPtx(MODULE.formatted(instruction)), "reaches")).isOne();
    }
  }

  private static int run(Gpu gpu, KernelModule module, String kernel) {
    DeviceInts out = gpu.ints(1);
    module.kernel(kernel).grid(1).block(32).functional().launch(out);
    return out.get(0);
  }

  static void extremes(float[] values, int[] bits) {
    int i = Simt.threadIdX();
    float a = values[i / 4];
    float b = values[i % 4];
    bits[2 * i] = Float.floatToRawIntBits(Math.min(a, b));
    bits[2 * i + 1] = Float.floatToRawIntBits(Math.max(a, b));
  }

  @ParameterizedTest
  @ValueSource(strings = {"v100", "t4"})
  void javasMinAndMaxGiveTheSameBitsBeforeAmpere(String preset) {
    assertThat(extremesOn(preset)).isEqualTo(extremesOn("a100"));
  }

  private static int[] extremesOn(String preset) {
    try (Gpu gpu = Gpu.create(GpuConfig.preset(preset))) {
      DeviceFloats values = gpu.copyOf(new float[] {Float.NaN, -0f, 0f, 3f});
      DeviceInts bits = gpu.ints(32);
      gpu.compile(AvailabilityTest.class, "extremes")
          .grid(1)
          .block(16)
          .functional()
          .launch(values, bits);
      return bits.toArray();
    }
  }

  static void squash(float[] x) {
    x[0] = Simt.fastTanh(x[0]);
  }

  @Test
  void anIntrinsicThatTheGpuLacksIsRefusedAtItsJavaLine() {
    try (Gpu gpu = Gpu.create(GpuConfig.preset("v100"))) {
      assertThatThrownBy(
              () ->
                  gpu.compile(AvailabilityTest.class, "squash")
                      .grid(1)
                      .block(1)
                      .launch(gpu.floats(1)))
          .hasMessageContainingAll("AvailabilityTest.java:", "tanh.approx.f32", "capability 7.5");
    }
  }
}
