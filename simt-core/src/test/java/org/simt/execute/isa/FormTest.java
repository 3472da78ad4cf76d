package org.simt.execute.isa;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.simt.diagnostic.SourceLocation;
import org.simt.execute.isa.decode.InstructionSet;
import org.simt.execute.warp.Space;
import org.simt.profile.counter.Flops;
import org.simt.profile.counter.Precision;

class FormTest {
  private static Form parse(String text) {
    List<String> words = List.of(text.split("\\.", -1));
    return InstructionSet.parse(
        words.get(0), words.subList(1, words.size()), SourceLocation.of("k.ptx", 3));
  }

  @ParameterizedTest
  @CsvSource({
    "add.s32, ADD, PURE",
    "ld.global.nc.f32, LD, LOAD",
    "ld.volatile.shared.u32, LD, STORE",
    "ld.mmio.relaxed.sys.u32, LD, STORE",
    "ld.acquire.gpu.u32, LD, FENCE",
    "st.relaxed.gpu.u32, ST, STORE",
    "st.mmio.relaxed.sys.u32, ST, FENCE",
    "atom.acq_rel.gpu.add.u32, ATOM, FENCE",
    "bar.sync, BAR, FENCE",
    "bar.cta.red.popc.u32, BAR_RED, FENCE",
    "bar.warp.sync, BAR_WARP, FENCE",
    "cp.async.ca.shared.global, CP, FENCE",
    "cp.async.wait_group, CP_WAIT_GROUP, FENCE",
    "wmma.load.a.sync.row.m16n16k16.f16, WMMA_LOAD, LOAD",
    "wmma.mma.sync.row.col.m16n16k16.f32.f32, WMMA_MMA, COLLECTIVE"
  })
  void modifiersChooseTheOpcodeAndCanStrengthenItsEffect(
      String text, Opcode opcode, Effect effect) {
    Form form = parse(text);
    assertThat(form.opcode()).isEqualTo(opcode);
    assertThat(form.effect()).isEqualTo(effect);
    assertThat(form).hasToString(text);
  }

  @ParameterizedTest
  @CsvSource({
    "ld.u32,",
    "ld.global.u32, GLOBAL",
    "st.shared::cluster.u32, SHARED",
    "ld.const.u32, CONSTANT",
    "ld.param::entry.u32, PARAMETER",
    "cvta.to.local.u64, LOCAL",
    "cp.async.cg.shared::cta.global, SHARED"
  })
  void theFirstSpaceNamedIsTheForms(String text, Space space) {
    assertThat(parse(text).space()).isEqualTo(space);
  }

  @Test
  void aConversionNamesItsResultsTypeAndThenItsSources() {
    Form form = parse("cvt.rzi.s32.f64");
    assertThat(form.type()).isEqualTo(PtxType.S32);
    assertThat(form.sourceType()).isEqualTo(PtxType.F64);
  }

  @ParameterizedTest
  @CsvSource({
    "sub.rn.ftz.f32, FP32, 1",
    "add.f32.ftz, FP32, 1",
    "mad.rn.f64, FP64, 2",
    "fma.rn.bf16x2, FP16, 4",
    "mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32, TENSOR_16, 4096",
    "mma.sp.sync.aligned.m16n8k32.row.col.f32.f16.f16.f32, TENSOR_16, 4096",
    "mma.sync.aligned.m16n8k8.row.col.f32.tf32.tf32.f32, TENSOR_TF32, 2048",
    "mma.sync.aligned.m16n8k32.row.col.f32.e4m3.e5m2.f32, TENSOR_8, 8192",
    "mma.sync.aligned.m8n8k4.row.col.f64.f64.f64.f64, TENSOR_FP64, 512",
    "wmma.mma.sync.row.col.m32n8k16.f32.f32, TENSOR_16, 8192"
  })
  void aMultiplyAddIsTwoOperations(String text, Precision precision, int operations) {
    assertThat(FlopCount.of(parse(text))).isEqualTo(new Flops(precision, operations));
  }

  @ParameterizedTest
  @CsvSource({
    "mad.lo.s32",
    "div.rn.f32",
    "wmma.load.c.sync.row.m16n16k16.f32",
    "mma.sync.aligned.m8n8k32.row.col.s32.s4.s4.s32"
  })
  void aRooflineCountsNothingElse(String text) {
    assertThat(FlopCount.of(parse(text))).isNull();
  }

  @ParameterizedTest
  @CsvSource({
    "stackrestor.u32, did you mean stackrestore?",
    "wmma.sync, it needs one of .mma .load .store",
    "wmma_load.a, simt does not know this instruction",
    "token, simt does not know this instruction",
    "extern.malloc, simt does not know this instruction",
    "tex.2dms.v4.f32.s32, simt does not run multisample textures"
  })
  void whatIsNotPtxThatRunsIsRefusedByName(String text, String cause) {
    assertThatThrownBy(() -> parse(text)).hasMessageContainingAll("k.ptx:3", text, cause);
  }
}
