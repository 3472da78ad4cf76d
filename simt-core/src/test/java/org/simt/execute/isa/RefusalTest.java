package org.simt.execute.isa;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.simt.DeviceInts;
import org.simt.Gpu;
import org.simt.KernelModule;
import org.simt.config.GpuConfig;
import org.simt.diagnostic.InvalidInputException;

/** What simt cannot run is refused by name and line, and spares the other kernels of its module. */
class RefusalTest {
  private static final String MODULE =
      """
      .version 8.5
      .target sm_90a
      .address_size 64
      .global .texref image; .global .surfref canvas;
      .visible .entry refused() {
        .reg .pred p; .reg .b16 h; .reg .b32 r; .reg .f32 f; .reg .b64 d;
        %s;
        ret;
      }
      .visible .entry spared(.param .u64 out) {
        .reg .b64 d;
        ld.param.u64 d, [out];
        st.global.u32 [d], 7;
        ret;
      }
      """;

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiterString = " -> ",
      textBlock =
          """
          tex.2dms.v4.f32.s32 {f, f, f, f}, [d, {r, r, r, r}] -> multisample
          tex.2d.v4.f32.f32 {f, f, f, f}, [d, d, {f, f}] -> separate samplers
          tex.1d.v4.f32.s32 {f, f, f, f}, [image, {r}] -> textures
          txq.width.b32 r, [image] -> textures
          suld.b.1d.b32.trap {r}, [canvas, {r}] -> surfaces
          cp.async.bulk.tensor.1d.shared::cluster.global.mbarrier::complete_tx::bytes.cta_group::1 [r], [d, {r}], [r] -> Blackwell
          cvt.rs.f16x2.f32 r, f, f, r -> stochastic
          """)
  void aMissingFeatureIsNamed(String instruction, String feature) {
    assertRefused(instruction, feature);
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiterString = " -> ",
      textBlock =
          """
          alloca.u64 d, d, 12 -> power of two
          mull.lo.u32 r, r, r -> did you mean mul?
          ADD.U32 r, r, r -> did you mean add?
          add.u33 r, r, r -> did you mean .u32?
          mov.u32 r, %lanid -> did you mean %laneid?
          frobnicate.u32 r, r -> does not know
          add.sat.u32 r, r, r -> .sat is not a modifier
          add.ftz.f64 d, d, d -> .ftz is not a modifier
          add.rn.rz.f32 f, f, f -> .rz is not a modifier
          add.b32 r, r, r -> not b32
          add.s32 r, r -> 3 operands
          add.s32 r, r, d -> 64-bit register
          add.s32 h, r, r -> 16-bit register
          mul.s32 r, r, r -> .lo .hi .wide
          fma.f32 f, f, f, f -> .rn .rz .rm .rp
          fma.rz.f16 h, h, h, h -> .rn
          sin.f32 f, f -> .approx
          sin.approx.f64 d, d -> not f64
          setp.ltu.s32 p, r, r -> .eq .ne .lt
          setp.lt.s32 r, r, r -> predicate
          cvt.s32.f32 r, f -> .rni .rzi .rmi .rpi
          cvt.rn.s32.u32 r, r -> .rn is not a modifier
          cvt.rn.e4m3x2.f32 h, f, f -> .satfinite
          mov.b64 d, {r, r, r} -> 3 parts
          vadd2.u32.u32.u32 r, r.b0, r, r -> .b0 is not a selector
          shfl.sync.left.b32 r, r, 1, 31, -1 -> .up .down .bfly .idx
          redux.sync.and.s32 r, r, -1 -> not s32
          mma.sync.aligned.m16n8k4.row.col.f32.f16.f16.f32 {f, f, f, f}, {r}, {r}, {f, f, f, f} -> shape .m16n8k4
          mma.sync.aligned.m16n8k8.row.col.f32.f16.f16.f32 {f, f, f, f}, {r}, {r}, {f, f, f, f} -> 2 registers
          ldmatrix.sync.aligned.m8n8.x4.shared.b16 {r, r}, [r] -> 4 registers
          """)
  void aMalformedInstructionIsNeverGuessedAt(String instruction, String cause) {
    assertRefused(instruction, cause);
  }

  private static void assertRefused(String instruction, String cause) {
    try (Gpu gpu = Gpu.create(GpuConfig.tiny())) {
      KernelModule module = gpu.loadPtx("module.ptx", MODULE.formatted(instruction));
      assertThatThrownBy(() -> module.kernel("refused").grid(1).block(32).launch())
          .isInstanceOf(InvalidInputException.class)
          .hasMessageContainingAll("module.ptx:7", instruction.split(" ", 2)[0], cause);

      DeviceInts out = gpu.ints(1);
      module.kernel("spared").grid(1).block(1).functional().launch(out);
      assertThat(out.get(0)).isEqualTo(7);
    }
  }
}
