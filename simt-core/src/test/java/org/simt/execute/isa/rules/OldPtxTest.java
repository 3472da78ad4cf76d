package org.simt.execute.isa.rules;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.simt.DeviceInts;
import org.simt.Gpu;
import org.simt.Launch;
import org.simt.config.GpuConfig;

/** Old and unusual PTX gives what the machine code of {@code ptxas} 13 computes. */
class OldPtxTest {
  private static final String BODY =
      """
      .reg .b64 d, e; .reg .b32 r, t; .reg .b16 h; .reg .pred p;
      ld.param.u64 d, [a]; ld.global.b32 r, [d];
      %s;
      st.global.b32 [d], r; exit;
      """;

  @ParameterizedTest(name = "{0}: {1}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          1.4 .target sm_13 | mul.f32 r, r, 0f4B000000                       | 1          | 0
          2.0 .target sm_20 | mul.f32 r, r, 0f4B000000                       | 1          | 0x00800000
          9.0 .target sm_10 | add.f32 r, r, r                                | 1          | 0
          1.4 .target sm_13 | neg.f32 r, r                                   | 1          | 0x80000000
          1.4 .target sm_13 | set.gt.u32.f32 r, r, 0.0                       | 1          | 0
          1.4 .target sm_13 | mov.f32 r, r                                   | 1          | 1
          1.4 .target sm_13 | cvt.rpi.s32.f32 r, r                           | 1          | 0
          1.4 .target sm_13 | cvt.rpi.s64.f32 e, r; cvt.u32.u64 r, e         | 1          | 1
          2.3 .target sm_13 | cvt.rpi.s64.f32 e, r; cvt.u32.u64 r, e         | 1          | 0
          1.4 .target sm_10 | mad.f32 r, r, r, r                             | 0x40400000 | 0x41400000
          3.1 .target sm_20 | mad.f32 r, r, 1.0, r                           | 1          | 2
          1.4 .target sm_10 | mov.u16 h, %ntid.x; cvt.u32.u16 r, h           | 0          | 1
          1.4 .target sm_10, map_f64_to_f32 | add.f64 e, 1.0, 1e-12; cvt.u32.u64 r, e | 0 | 4504
          6.0 .target sm_60 | shfl.down.b32 r, r, 0, 31                      | 7          | 7
          9.0 .target sm_90 | mov.f64 e, 0f3F800000; cvt.u32.u64 r, e        | 0          | 0x3F800000
          9.0 .target sm_90 | lop3.b32 r, r, 0, 0, ~0xF0                     | 1          | 0xFFFFFFFE
          9.0 .target sm_90 | mov.b64 e, {%tid.r, %ntid.x}; mov.b64 {_, r}, e | 0         | 1
          """)
  void anInstructionMeansWhatItsHeaderImplies(String header, String statements, long in, long out) {
    assertThat(run(module(header, "", statements), (int) in)).isEqualTo((int) out);
  }

  @Test
  void theFirstKernelsDeclareTheirParametersInsideAndNameNoRounding() {
    String body = BODY.formatted("sqrt.f32 r, r; div.f32 r, 1.0, r");
    String ptx = ".version 1.3 .target sm_10 .entry k { .param .u64 a;" + body + "}";
    assertThat(run(ptx, Float.floatToIntBits(16))).isEqualTo(Float.floatToIntBits(0.25f));
  }

  @Test
  void variablesOutsideFunctionsAreSharedByAThreadsCalls() {
    String declarations =
        """
        .local .u32 sum; .reg .u32 %n<2>;
        .func step() {
          .local .u32 own; .reg .u32 v;
          st.local.u32 [own], 1000;
          ld.local.u32 v, [sum]; add.u32 v, v, %n1; st.local.u32 [sum], v;
          add.u32 %n1, %n1, 1; ret;
        }
        """;
    String statements =
        "st.local.u32 [sum], r; mov.u32 %n1, 10; call step; call step; ld.local.u32 r, [sum];"
            + " mad.lo.u32 r, %n1, 100, r";
    assertThat(run(module("2.3 .target sm_20", declarations, statements), 5)).isEqualTo(1226);
  }

  @ParameterizedTest
  @CsvSource({"9, 4", "8, 8"})
  void aPredicateMayBeAmongAFunctionsResults(int in, int out) {
    String split =
        """
        .func (.reg .u32 half, .reg .pred odd) split(.reg .u32 n)
        .func (.reg .u32 half, .reg .pred odd) split(.reg .u32 n) {
          and.b32 half, n, 1; setp.ne.u32 odd, half, 0; shr.u32 half, n, 1; ret;
        }
        """;
    String statements = "call (t, p), split, (r); @p mov.b32 r, t";
    assertThat(run(module("7.0 .target sm_70", split, statements), in)).isEqualTo(out);
  }

  @Test
  void theEndOfACStringIsNoPartOfThePtx() {
    assertThat(run(module("9.0 .target sm_90", "", "add.u32 r, r, 1") + "\n\0", 1)).isEqualTo(2);
  }

  private static String module(String header, String declarations, String statements) {
    return ".version %s %s .entry k(.param .u64 a) { %s }"
        .formatted(header, declarations, BODY.formatted(statements));
  }

  /** One thread's result, which is the same with the checker and with the optimiser. */
  private static int run(String ptx, int input) {
    try (Gpu gpu = Gpu.create(GpuConfig.tiny())) {
      Launch launch = gpu.loadPtx(ptx).kernel("k").grid(1).block(1);
      DeviceInts timed = gpu.copyOf(new int[] {input});
      DeviceInts checked = gpu.copyOf(new int[] {input});
      launch.launch(timed);
      assertThat(launch.functional().checked().launch(checked).findings()).isEmpty();
      assertThat(checked.get(0)).isEqualTo(timed.get(0));
      return timed.get(0);
    }
  }
}
