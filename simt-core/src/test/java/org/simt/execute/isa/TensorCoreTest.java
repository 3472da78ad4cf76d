package org.simt.execute.isa;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.function.IntBinaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The layouts that the PTX ISA draws. {@link SupplementConformanceTest} has every shape. */
class TensorCoreTest {
  /** Fills {@code tile} with an 8 by 8 matrix of 16-bit numbers, counting along its rows. */
  private static final String COUNTING_TILE =
      """
      mad.lo.u32 %r2, %t, 0x20002, 0x10000; mov.u32 %r3, tile;
      mad.lo.u32 %r4, %t, 4, %r3; st.shared.u32 [%r4], %r2; bar.sync 0;
      and.b32 %r5, %t, 7; mad.lo.u32 %r5, %r5, 16, %r3;
      """;

  /** A lane holds two neighbours of a row, and four lanes hold the row. */
  private static int[] fragmentOf(IntBinaryOperator element) {
    return IntStream.range(0, 32)
        .map(
            lane ->
                element.applyAsInt(lane / 4, lane % 4 * 2)
                    | element.applyAsInt(lane / 4, lane % 4 * 2 + 1) << 16)
        .toArray();
  }

  @Test
  void ldmatrixReadsTheRowsThatTheFirstEightLanesPointTo() {
    String body = "xor.b32 %r5, %r5, 112; ldmatrix.sync.aligned.m8n8.x1.shared.b16 {%r1}, [%r5];";
    assertThat(OneWarp.run(COUNTING_TILE + body))
        .isEqualTo(fragmentOf((row, column) -> 8 * (7 - row) + column));
  }

  @Test
  void ldmatrixMovmatrixAndStmatrixAllTranspose() {
    int[] transposed = fragmentOf((row, column) -> 8 * column + row);
    for (String body :
        new String[] {
          "ldmatrix.sync.aligned.m8n8.x1.trans.shared.b16 {%r1}, [%r5];",
          "movmatrix.sync.aligned.m8n8.trans.b16 %r1, %r2;",
          "stmatrix.sync.aligned.m8n8.x1.trans.shared.b16 [%r5], {%r2}; bar.sync 0;"
              + "ld.shared.u32 %r1, [%r4];"
        }) {
      assertThat(OneWarp.run(COUNTING_TILE + body)).as(body).isEqualTo(transposed);
    }
  }

  @Test
  void anIntegerProductSumsOverTheFourLanesOfARowAndOfAColumn() {
    // Every element of A's row r is r, and every element of B's column c is -c.
    String body =
        """
        shr.u32 %r2, %t, 2; mul.lo.u32 %r3, %r2, 0x01010101;
        neg.s32 %r4, %r2; prmt.b32 %r4, %r4, 0, 0;
        mma.sync.aligned.m8n8k16.row.col.s32.u8.s8.s32 {%r5, %r1}, {%r3}, {%r4}, {0, 1000};
        """;
    int[] expected =
        IntStream.range(0, 32).map(lane -> 1000 - 16 * (lane / 4) * (lane % 4 * 2 + 1)).toArray();
    assertThat(OneWarp.run(body)).isEqualTo(expected);
  }

  @Test
  void tf32IgnoresTheLow13BitsOfAFactor() {
    String body =
        """
        mov.b32 %r2, 0x3F801FFF; mov.f32 %f0, 0.0;
        mma.sync.aligned.m16n8k4.row.col.f32.tf32.tf32.f32
            {%f1, %f2, %f3, %f4}, {%r2, %r2}, {%r2}, {%f0, %f0, %f0, %f0};
        mov.b32 %r1, %f1;
        """;
    assertThat(OneWarp.run(body)).containsOnly(Float.floatToRawIntBits(4));
  }
}
