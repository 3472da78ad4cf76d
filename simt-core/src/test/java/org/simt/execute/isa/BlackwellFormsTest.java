package org.simt.execute.isa;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The scalar forms that came with sm_100, against values worked out from their definitions. */
class BlackwellFormsTest {
  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiterString = " -> ",
      textBlock =
          """
          min.f32 %r1, 3.0, -7.0, 2.0 -> -7
          min.abs.f32 %r1, 3.0, -7.0, -2.0 -> 2
          max.f32 %r1, 3.0, 0f7FC00000, 4.0 -> 4
          max.NaN.f32 %r1, 3.0, 4.0, 0f7FC00000 -> NaN
          mov.b16 h, 0x3E00; sub.f32.f16 %r1, h, 0.25 -> 1.25
          mov.b16 h, 0x4040; fma.rn.f32.bf16 %r1, h, h, 0.5 -> 9.5
          mov.b64 %rd0, 0x4040000040000000; mul.f32x2 %rd0, %rd0, %rd0; mov.b64 {%r1, _}, %rd0 -> 4
          mov.b64 %rd0, 0x4040000040000000; fma.rn.f32x2 %rd0, %rd0, %rd0, %rd0; mov.b64 {_, %r1}, %rd0 -> 12
          cvt.rn.f32.u32 %f0, %t; sub.f32 %f0, %f0, 20.0; redux.sync.min.f32 %r1, %f0, -1 -> -20
          cvt.rn.f32.u32 %f0, %t; sub.f32 %f0, %f0, 20.0; redux.sync.max.abs.f32 %r1, %f0, -1 -> 20
          cvt.rn.f32.u32 %f0, %t; div.rn.f32 %f0, %f0, %f0; redux.sync.max.f32 %r1, %f0, -1 -> 1
          cvt.rn.f32.u32 %f0, %t; div.rn.f32 %f0, %f0, %f0; redux.sync.max.NaN.f32 %r1, %f0, -1 -> NaN
          """)
  void arithmeticGivesItsValue(String statements, float expected) {
    int bits = OneWarp.run(".reg .b16 h;" + statements + ";")[0];
    assertThat(Float.valueOf(Float.intBitsToFloat(bits))).isEqualTo(Float.valueOf(expected));
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiterString = " -> ",
      textBlock =
          """
          cvt.rn.satfinite.e2m1x2.f32 b, 2.5, -100.0; cvt.u32.u8 %r1, b -> 0x4F
          cvt.rn.satfinite.relu.e2m1x2.f32 b, 0f7FC00000, -1.0; cvt.u32.u8 %r1, b -> 0x70
          mov.b32 %r2, 0x97; cvt.u8.u32 b, %r2; cvt.rn.f16x2.e2m1x2 %r1, b -> 0xB8004600
          cvt.rn.satfinite.e2m3x2.f32 h, 0f7F800000, -0.125; cvt.u32.u16 %r1, h -> 0x1F21
          mov.b16 h, 0x1F01; cvt.rn.f16x2.e3m2x2 %r1, h -> 0x4F002C00
          cvt.rp.satfinite.ue8m0x2.f32 h, -3.0, 0f7F800000; cvt.u32.u16 %r1, h -> 0x81FE
          cvt.rz.ue8m0x2.f32 h, 0.0, 0f7F800000; cvt.u32.u16 %r1, h -> 0x00FF
          mov.b16 h, 0x00FF; cvt.rn.bf16x2.ue8m0x2 %r1, h -> 0x00407FFF
          """)
  void tinyFloatsRoundToEvenAndSaturate(String statements, long expected) {
    assertThat(OneWarp.run(".reg .b8 b; .reg .b16 h;" + statements + ";"))
        .containsOnly((int) expected);
  }
}
