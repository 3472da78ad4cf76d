package org.simt.bench.workload.data;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ElementTypeTest {
  @ParameterizedTest(name = "{3}")
  @CsvSource({
    "f16, 0x1.002p0, 0x3c00, a tie goes down to even",
    "f16, 0x1.006p0, 0x3c02, a tie goes up to even",
    "f16, 0x1.00200000001p0, 0x3c01, f16 is rounded once and not through f32",
    "f16, 65519, 0x7bff, just short of overflow",
    "f16, 65520, 0x7c00, overflow",
    "f16, 0x1p-25, 0, half the least subnormal",
    "f16, -0x1.8p-24, 0x8002, a subnormal tie",
    "bf16, 0x1.01000000001p0, 0x3f80, bf16 is rounded to f32 first",
    "bf16, 0x1.03p0, 0x3f82, a tie of bf16",
  })
  void aRealNumberIsRoundedToNearestEven(String type, String value, int bits, String why) {
    assertThat(ElementType.named(type).round(Double.parseDouble(value)) & 0xffff)
        .as(why)
        .isEqualTo(bits);
  }
}
