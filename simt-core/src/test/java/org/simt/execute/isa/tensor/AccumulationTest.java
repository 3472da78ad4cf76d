package org.simt.execute.isa.tensor;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.simt.execute.isa.PtxType;
import org.simt.execute.isa.Shape;
import org.simt.execute.isa.arithmetic.FloatFormat;
import org.simt.execute.isa.arithmetic.Rounding;

/** Holds the tile products, which are written for speed, to their rules written plainly. */
class AccumulationTest {
  private static final int ROWS = 16;

  private final Random random = new Random(16);
  private final Workspace matrices = Workspace.get();

  @ParameterizedTest
  @CsvSource({
    "F32, F16, F16, 8",
    "F32, F16, F16, 16",
    "F32, F16, F16, 32",
    "F16, F16, F16, 16",
    "F32, BF16, BF16, 16",
    "F32, TF32, TF32, 4",
    "F32, TF32, TF32, 16",
    "F32, E4M3, E5M2, 32",
    "F32, E5M2, E5M2, 64",
    "F16, E4M3, E4M3, 32"
  })
  void eachTermIsCutAtTheGreatestExponent(PtxType sum, PtxType a, PtxType b, int k) {
    for (int trial = 0; trial < 120; trial++) {
      int n = trial == 0 ? Workspace.MOST_COLUMNS : 8 << random.nextInt(3);
      double[] left = fill(matrices.a, ROWS * k, a);
      double[] right = fill(matrices.b, n * k, b);
      double[] sums = fill(matrices.sums, ROWS * n, sum);
      long[] expected = new long[sums.length];
      Arrays.setAll(
          expected,
          at ->
              alignedSum(
                  new Signature(sum, a, b, sum),
                  Arrays.copyOfRange(left, at / n * k, at / n * k + k),
                  Arrays.copyOfRange(right, at % n * k, at % n * k + k),
                  sums[at]));
      assertThat(product(new Shape(ROWS, n, k), new Signature(sum, a, b, sum), false))
          .as("trial %d", trial)
          .isEqualTo(expected);
    }
  }

  @Test
  void aRowOfZerosTimesAnInfinityIsTheOneNaN() {
    Arrays.fill(matrices.a, 0);
    Arrays.fill(matrices.b, 0xff80_3f80);
    Arrays.fill(matrices.sums, Float.floatToRawIntBits(1));
    Signature types = new Signature(PtxType.F32, PtxType.BF16, PtxType.BF16, PtxType.F32);
    assertThat(product(new Shape(ROWS, 8, 16), types, false)).containsOnly(0x7fffffff);
  }

  @Test
  void anOperandIsDecodedAgainAfterAProductOfAnotherType() {
    Shape shape = new Shape(ROWS, 8, 16);
    Signature halves = new Signature(PtxType.F32, PtxType.F16, PtxType.F16, PtxType.F32);
    Signature bytes = new Signature(PtxType.S32, PtxType.S8, PtxType.S8, PtxType.S32);
    Arrays.fill(matrices.a, 0x3c00_3c00);
    Arrays.fill(matrices.b, 0x3c00_3c00);
    product(shape, halves, false);
    product(shape, bytes, false);
    Arrays.fill(matrices.sums, 0);
    assertThat(product(shape, halves, false)).containsOnly(Float.floatToRawIntBits(16));
  }

  private static long alignedSum(Signature types, double[] a, double[] b, double sum) {
    FloatFormat format = types.d().floatFormat();
    int bits = types.a().bits() == Byte.SIZE ? 13 : 25;
    int exponent = sum == 0 ? format.minExponent() - 7 : exponent(sum, types.d());
    double plain = sum;
    for (int i = 0; i < a.length; i++) {
      plain += a[i] * b[i];
      if (a[i] * b[i] != 0) {
        exponent = Math.max(exponent, exponent(a[i], types.a()) + exponent(b[i], types.b()));
      }
    }
    if (!Double.isFinite(plain)) {
      return format.encode(plain);
    }
    double total = cut(sum, exponent - bits);
    for (int i = 0; i < a.length; i++) {
      total += cut(a[i] * b[i], exponent - bits);
    }
    long result =
        format == FloatFormat.F16 || Math.abs(total) >= 0x1p128
            ? format.encode(total)
            : format.encode(cut(total, Math.getExponent(total) - bits), Rounding.TOWARD_ZERO);
    return format.magnitude(result) == 0 ? 0 : result;
  }

  private static int exponent(double value, PtxType type) {
    return Math.max(Math.getExponent(value), type.floatFormat().minExponent());
  }

  private static double cut(double value, int lastBit) {
    return Math.scalb((double) (long) Math.scalb(value, -lastBit), lastBit);
  }

  /** A matrix has its own typical size, spread, precision, and share of zeros and of any bits. */
  private double[] fill(int[] matrix, int count, PtxType type) {
    FloatFormat format = type.floatFormat();
    int range = 2 - format.minExponent();
    int typical = random.nextBoolean() ? 0 : random.nextInt(-range - 8, range);
    int spread = 1 << random.nextInt(7);
    int precision = random.nextBoolean() ? 2 : 24;
    double zeros = Math.pow(random.nextDouble(1.1), 4);
    double anyBits = random.nextInt(4) == 0 ? 0.02 : 0;
    int ignored = type.bits() - format.width();
    double[] values = new double[count];
    for (int i = 0; i < count; i++) {
      double size = cut(random.nextDouble(-2, 2), -precision);
      double value = random.nextDouble() < zeros ? 0 * size : size;
      long bits =
          random.nextDouble() < anyBits
              ? random.nextLong(2 * format.sign())
              : format.encodeFinite(
                  Math.scalb(value, typical - random.nextInt(spread)), Rounding.NEAREST_EVEN);
      int field = (int) bits << ignored | random.nextInt(1 << ignored);
      Workspace.setElement(matrix, i, type.bits(), field);
      values[i] = format.decode(bits);
    }
    return values;
  }

  @ParameterizedTest
  @CsvSource({"S8, U8, 32, 256, false", "U8, U8, 64, 8, true", "S4, S4, 128, 8, true"})
  void integersAreSummedExactlyAndThenWrapOrSaturate(
      PtxType a, PtxType b, int k, int n, boolean saturates) {
    Arrays.setAll(matrices.a, i -> random.nextInt());
    Arrays.setAll(matrices.b, i -> random.nextInt());
    Arrays.setAll(matrices.sums, i -> Integer.MIN_VALUE + random.nextInt(-500, 500));
    long[] expected = new long[ROWS * n];
    for (int at = 0; at < expected.length; at++) {
      long sum = matrices.sums[at];
      for (int i = 0; i < k; i++) {
        sum += integer(matrices.a, at / n * k + i, a) * integer(matrices.b, at % n * k + i, b);
      }
      long clamped = Math.max(Integer.MIN_VALUE, Math.min(sum, Integer.MAX_VALUE));
      expected[at] = (saturates ? clamped : sum) & 0xffffffffL;
    }
    Signature types = new Signature(PtxType.S32, a, b, PtxType.S32);
    assertThat(product(new Shape(ROWS, n, k), types, saturates)).isEqualTo(expected);
  }

  private static long integer(int[] matrix, int position, PtxType type) {
    long value = Workspace.element(matrix, position, type.bits());
    return type.isSigned() && value >= 1 << (type.bits() - 1) ? value - (1 << type.bits()) : value;
  }

  private long[] product(Shape shape, Signature types, boolean saturates) {
    Accumulations.ofWarpgroup(shape, types, false, saturates).accumulate(matrices);
    long[] results = new long[shape.m() * shape.n()];
    Arrays.setAll(
        results,
        at -> Integer.toUnsignedLong(Workspace.element(matrices.sums, at, types.d().bits())));
    return results;
  }
}
