package org.simt.compiler;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.simt.DeviceBytes;
import org.simt.DeviceFloats;
import org.simt.Gpu;
import org.simt.Kernel;
import org.simt.Launch;
import org.simt.config.GpuConfig;

/** Each expected value is what the machine code of {@code ptxas} 13 computes. */
class ContractionTest {
  // Both products round to 1, so each way of rounding them gives another difference from it.
  private static final float A = 0.1f;
  private static final float B = 10;
  private static final float C = 3;
  private static final float D = 1 / 3f;
  private static final float AB_LESS_ONE = Math.fma(A, B, -1);
  private static final float CD_LESS_ONE = Math.fma(C, D, -1);

  private static final String KERNEL =
      """
      .version 8.0 .target sm_90%s .address_size 64
      .entry k(.param .u64 values, .param .f32 ten) {
        .reg .f32 a, b, c, d, one, t, u, x; .reg .b64 q; .reg .pred never; .reg .b32 r;
        ld.param.u64 q, [values];
        ld.global.v4.f32 {a, b, c, d}, [q]; ld.global.f32 one, [q+16];
        setp.lt.f32 never, a, 0f00000000;
        %s
        st.global.f32 [q+20], x;
        ret;
      }
      """;

  static Stream<Arguments> kernels() {
    String ab = "mul.f32 t, a, b; ";
    String cd = "mul.f32 u, c, d; ";
    String difference = "sub.f32 x, t, one; ";
    String branch = "@never bra L; st.global.f32 [q+24], a; L: ";
    return Stream.of(
        Arguments.of(ab + difference, AB_LESS_ONE),
        Arguments.of(ab + "sub.f32 x, one, t;", -AB_LESS_ONE),
        Arguments.of(ab + "add.f32 x, 0fBF800000, t;", AB_LESS_ONE),
        Arguments.of(ab + "sub.f32 x, t, 1.0;", AB_LESS_ONE),
        Arguments.of(ab + "neg.f32 u, t; mov.f32 t, u; add.f32 x, t, one;", -AB_LESS_ONE),
        Arguments.of(ab + "sub.sat.f32 x, t, one;", AB_LESS_ONE),
        Arguments.of("mul.ftz.f32 t, a, b; sub.ftz.f32 x, t, one;", AB_LESS_ONE),
        Arguments.of("mul.f32 a, a, b; mov.f32 b, c; sub.f32 x, a, one;", AB_LESS_ONE),
        Arguments.of(ab + "@!never mov.f32 a, c; " + difference + keep("a"), AB_LESS_ONE),
        Arguments.of(ab + "bar.sync 0; " + difference, AB_LESS_ONE),
        // Modifiers that forbid it.
        Arguments.of("mul.rn.f32 t, a, b; " + difference, 0f),
        Arguments.of(ab + "sub.rn.f32 x, t, one;", 0f),
        Arguments.of(ab + "sub.ftz.f32 x, t, one;", 0f),
        Arguments.of("mul.sat.f32 t, a, b; " + difference, 0f),
        // Other readers.
        Arguments.of(ab + "add.f32 u, t, c; " + difference + keep("u"), AB_LESS_ONE),
        Arguments.of(ab + difference + keep("t"), 0f),
        Arguments.of(ab + "abs.f32 t, t; " + difference, 0f),
        Arguments.of("mov.f32 t, c; @!never " + ab + difference, 0f),
        // Two products.
        Arguments.of(ab + cd + "sub.f32 x, t, u;", AB_LESS_ONE),
        Arguments.of(ab + cd + "sub.f32 x, u, t;", CD_LESS_ONE),
        Arguments.of(ab + cd + "sub.f32 x, t, u; add.f32 a, t, b; " + keep("a"), -CD_LESS_ONE),
        Arguments.of(ab + cd + difference + "add.f32 a, t, u; " + keep("a"), 0f),
        // Branches, and constant factors.
        Arguments.of(ab + branch + difference, 0f),
        Arguments.of(ab + "div.rn.f32 u, c, d; " + difference + keep("u"), 0f),
        Arguments.of("mul.f32 t, a, 10.0; " + branch + "sub.f32 x, one, t;", -AB_LESS_ONE),
        Arguments.of("ld.param.f32 b, [ten]; " + ab + branch + difference, AB_LESS_ONE),
        Arguments.of("mov.f32 a, 0.1; mul.f32 t, a, 10.0; " + difference, 0f));
  }

  private static String keep(String register) {
    return "st.global.f32 [q+28], " + register + ";";
  }

  @ParameterizedTest
  @MethodSource("kernels")
  void everyWayOfRunningRoundsAsTheMachineCodeDoes(String statements, float expected) {
    assertThat(results("", statements)).containsOnly(expected);
  }

  @Test
  void aDebugBuildRoundsTwice() {
    assertThat(results(", debug", "mul.f32 t, a, b; sub.f32 x, t, one;")).containsOnly(0f);
  }

  static void difference(float[] v) {
    v[3] = v[0] * v[1] - v[2];
  }

  @Test
  void aJavaKernelRoundsTwiceAsJavaDoes() {
    try (Gpu gpu = Gpu.create(GpuConfig.tiny())) {
      DeviceFloats values = gpu.copyOf(new float[] {A, B, 1, -1});
      gpu.compile(ContractionTest.class, "difference").grid(1).block(1).launch(values);
      assertThat(values.toArray()[3]).isZero();
    }
  }

  @Test
  void doublesAndHalvesAreFusedToo() {
    String ptx =
        """
        .version 8.0 .target sm_90 .address_size 64
        .entry k(.param .u64 values) {
          .reg .f64 a, b, c; .reg .b32 h, one; .reg .b64 q;
          ld.param.u64 q, [values];
          ld.global.v2.f64 {a, b}, [q]; mul.f64 c, a, b; sub.f64 c, 1.0, c; st.global.f64 [q], c;
          ld.global.v2.b32 {h, one}, [q+16];
          mul.f16x2 h, h, h; sub.f16x2 h, h, one; st.global.b32 [q+16], h;
          ret;
        }
        """;
    try (Gpu gpu = Gpu.create(GpuConfig.tiny())) {
      // The halves are 1 + 2^-10, and 1 + 2^-9, which its square exceeds by 2^-20.
      double halves = Double.longBitsToDouble(0x3C023C02_3C013C01L);
      DeviceBytes values = gpu.copyOf(new double[] {0.1, 10, halves}).asBytes();
      gpu.loadPtx(ptx).kernel("k").grid(1).block(1).launch(values);
      assertThat(values.asDoubles().toArray()[0]).isEqualTo(Math.fma(0.1, -10, 1)).isNotZero();
      assertThat(values.asInts().toArray()[4]).isEqualTo(0x0010_0010);
    }
  }

  @Test
  void aProductThatIsFusedEverywhereIsNotComputed() {
    String statements =
        "ld.f32 f1, [d0]; mul.f32 f0, f1, f1; add.f32 f3, f0, f4; add.f32 f5, f6, f0;";
    assertThat(Snippet.of(statements).after(Contraction::run).text())
        .isEqualTo("ld.f32 r0, [d1]; fma.rn.f32 r2, r0, r0, r3; fma.rn.f32 r4, r0, r0, r5");
  }

  private static List<Float> results(String targetOptions, String statements) {
    try (Gpu gpu = Gpu.create(GpuConfig.tiny())) {
      Kernel kernel = gpu.loadPtx(KERNEL.formatted(targetOptions, statements)).kernel("k");
      Launch launch = kernel.grid(1).block(1);
      return Stream.of(
              launch, launch.functional(), launch.checked(), kernel.unoptimized().grid(1).block(1))
          .map(
              way -> {
                DeviceFloats values = gpu.copyOf(new float[] {A, B, C, D, 1, -1, 0, 0});
                way.launch(values, B);
                return values.toArray()[5];
              })
          .toList();
    }
  }
}
