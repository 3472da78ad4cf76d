package org.simt.compiler;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.simt.Gpu;
import org.simt.Kernel;
import org.simt.Launch;
import org.simt.config.GpuConfig;

/** Each preset gets its own machine code, and runs it at its published rates. */
class ArchitecturesTest {
  private static final String KERNEL =
      """
      .version 8.7 .target sm_90 .address_size 64
      .const .f32 scale;
      .entry k(.param .u32 n, .param .u64 out) %s {
        .reg .b32 i, t, a<4>, b<4>, r<128>; .reg .b64 q; .reg .f64 d<8>; .reg .b16 h; .reg .pred p;
        .shared .b32 s[64];
        ld.param.u32 i, [n]; ld.param.u64 q, [out]; mov.u32 t, %%tid.x;
        %s
        ret;
      }
      """;

  private static Kernel kernel(Gpu gpu, String directives, String statements) {
    return gpu.loadPtx(KERNEL.formatted(directives, statements)).kernel("k");
  }

  /** What {@code ptxas} has in its code for this target, and what it lacks. */
  @ParameterizedTest
  @CsvSource({
    "v100,    I2F F2F IMNMX RED,    ULDC UMOV ULEA UIADD3 S2UR LDC VIADD I2FP F2FP CGAERRBAR",
    "t4,      I2F F2F IMNMX RED,    ULDC S2UR LDC VIADD I2FP F2FP",
    "a100,    I2F F2FP ULDC,        S2UR LDC VIADD I2FP",
    "rtx3090, I2FP F2FP ULDC,       S2UR LDC VIADD VIMNMX REDG",
    "h100,    I2FP F2FP ULDC S2UR LDC VIMNMX REDG CGAERRBAR, I2F IMNMX RED"
  })
  void theMachineInstructionsAreTheTargets(String preset, String present, String absent) {
    String statements =
        """
        cvt.rn.f32.s32 r0, t; ld.const.f32 r1, [scale]; mul.f32 r0, r0, r1; cvt.rn.f16.f32 h, r0;
        st.global.b16 [q], h; min.s32 r2, t, i; st.shared.b32 [s], r2; fence.acq_rel.gpu;
        red.global.add.f32 [q+4], r0;
        """;
    try (Gpu gpu = Gpu.create(GpuConfig.preset(preset))) {
      assertThat(kernel(gpu, "", statements).listing().split("[\\s,]+"))
          .contains(present.split(" "))
          .doesNotContain(absent.split(" "));
    }
  }

  @Test
  void launchBoundsThatTheSmCannotHoldAreIgnored() {
    StringBuilder values = new StringBuilder();
    for (int r = 0; r < 80; r++) {
      values.insert(0, "ld.volatile.shared.b32 r" + r + ", [s];");
      values.append("st.volatile.shared.b32 [s], r" + r + ";");
    }
    try (Gpu h100 = Gpu.create(GpuConfig.h100());
        Gpu rtx3090 = Gpu.create(GpuConfig.rtx3090())) {
      String eight = ".maxntid 256 .minnctapersm 8";
      String six = ".maxntid 256 .minnctapersm 6";
      assertThat(kernel(h100, eight, values.toString()).registers()).isEqualTo(32);
      assertThat(kernel(rtx3090, six, values.toString()).registers()).isEqualTo(40);
      assertThat(kernel(rtx3090, eight, values.toString()).registers()).isGreaterThan(80);
    }
  }

  /** Dense tera-operations a second, from NVIDIA's whitepapers and data sheets. */
  @ParameterizedTest
  @CsvSource({
    "v100,    m8n8k4.row.col.f16.f16.f16.f16,     4, 2, 2, 2048, 125",
    "t4,      m16n8k8.row.col.f32.f16.f16.f32,    4, 2, 1, 2048, 65",
    "t4,      m8n8k16.row.col.s32.s8.s8.s32,      2, 1, 1, 2048, 130",
    "t4,      m8n8k32.row.col.s32.s4.s4.s32,      2, 1, 1, 4096, 260",
    "a100,    m16n8k8.row.col.f16.f16.f16.f16,    2, 2, 1, 2048, 312",
    "a100,    m16n8k16.row.col.s32.s8.s8.s32,     4, 2, 1, 4096, 624",
    "rtx3090, m16n8k8.row.col.f32.f16.f16.f32,    4, 2, 1, 2048, 71",
    "rtx3090, m16n8k8.row.col.f16.f16.f16.f16,    2, 2, 1, 2048, 142",
    "rtx3090, m16n8k16.row.col.s32.s8.s8.s32,     4, 2, 1, 4096, 284",
    "rtx4090, m16n8k8.row.col.f16.f16.f16.f16,    2, 2, 1, 2048, 330",
    "rtx4090, m16n8k16.row.col.s32.s8.s8.s32,     4, 2, 1, 4096, 660",
    "rtx4090, m16n8k32.row.col.f32.e4m3.e4m3.f32, 4, 4, 2, 8192, 330",
    "rtx4090, m16n8k32.row.col.f16.e4m3.e4m3.f16, 2, 4, 2, 8192, 660"
  })
  void tensorCoresReachTheirPublishedRate(
      String preset,
      String form,
      int sumWords,
      int aWords,
      int bWords,
      int operations,
      double peak) {
    GpuConfig config = GpuConfig.preset(preset);
    String sums = vector("r#", sumWords);
    String product =
        "mma.sync.aligned.%s %s, %s, %s, %s;"
            .formatted(form, sums, vector("a", aWords), vector("b", bWords), sums);

    double perCycle = warpInstructionsPerCycle(config, product) * operations * config.smCount();

    assertThat(perCycle * config.number("sm.clockMhz") / 1e6).isCloseTo(peak, withinPercentage(2));
  }

  /** Results a clock on an SM, from the CUDA programming guide's table of throughputs. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "t4      | cvt.rni.f64.f64 d#, d#; | 2",
        "rtx3090 | cvt.rni.f64.f64 d#, d#; | 2",
        "a100    | cvt.rni.f64.f64 d#, d#; | 16",
        "t4      | shfl.sync.bfly.b32 r#0, r#0, 1, 31, -1; | 16",
        "v100    | shfl.sync.bfly.b32 r#0, r#0, 1, 31, -1; | 32"
      })
  void otherPipesReachTheirs(String preset, String statement, double results) {
    assertThat(32 * warpInstructionsPerCycle(GpuConfig.preset(preset), statement))
        .isCloseTo(results, withinPercentage(2));
  }

  private static String vector(String prefix, int words) {
    StringBuilder text = new StringBuilder("{" + prefix + 0);
    for (int word = 1; word < words; word++) {
      text.append(", " + prefix + word);
    }
    return text + "}";
  }

  /** The rate of 16 warps on one SM, each with seven chains, which {@code #} numbers. */
  private static double warpInstructionsPerCycle(GpuConfig config, String statement) {
    StringBuilder loop = new StringBuilder("L: .pragma \"nounroll\";");
    StringBuilder keep = new StringBuilder();
    for (int copy = 0; copy < 28; copy++) {
      loop.append(statement.replace("#", "" + (1 + copy % 7)));
      keep.append(copy < 7 ? "st.shared.f64 [s], d" + (1 + copy) + ";" : "");
    }
    loop.append("sub.s32 i, i, 1; setp.gt.s32 p, i, 0; @p bra L;").append(keep);
    try (Gpu gpu = Gpu.create(config)) {
      gpu.setHostThreads(1);
      Launch launch = kernel(gpu, "", loop.toString()).grid(1).block(512);
      launch.launch(1, 0L);
      return 16.0 * 28 * 4 / (launch.launch(8, 0L).cycles() - launch.launch(4, 0L).cycles());
    }
  }
}
