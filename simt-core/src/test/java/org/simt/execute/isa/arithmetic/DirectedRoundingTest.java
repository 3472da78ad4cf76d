package org.simt.execute.isa.arithmetic;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.util.SplittableRandom;
import java.util.function.DoubleToIntFunction;
import java.util.function.ToLongFunction;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Rounding down and up give the two neighbours of the exact result, over the whole range. */
class DirectedRoundingTest {
  private static final int TRIALS = 400;

  private final SplittableRandom random = new SplittableRandom(1);

  @ParameterizedTest
  @EnumSource(names = {"F32", "F64"})
  void fusedMultiplyAdd(FloatFormat format) {
    for (int trial = 0; trial < TRIALS; trial++) {
      long a = finite(format);
      long b = finite(format);
      // Half of the addends nearly cancel the product, which leaves only its lowest bits.
      long cancelling = format.encodeFinite(-format.decode(a) * format.decode(b), Rounding.UP);
      long c = random.nextBoolean() ? cancelling : finite(format);
      BigDecimal exact = exact(format, a).multiply(exact(format, b)).add(exact(format, c));
      assertBrackets(
          format,
          rounding ->
              format == FloatFormat.F64
                  ? F64.fma(a, b, c, rounding)
                  : single(rounding).fma(a, b, c),
          value -> new BigDecimal(value).compareTo(exact));
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"F32", "F64"})
  void division(FloatFormat format) {
    for (int trial = 0; trial < TRIALS; trial++) {
      long a = finite(format);
      long b = finite(format) | 1;
      assertBrackets(
          format,
          rounding ->
              format == FloatFormat.F64
                  ? F64.divide(a, b, rounding)
                  : single(rounding).divide(a, b),
          value ->
              new BigDecimal(value).multiply(exact(format, b)).compareTo(exact(format, a))
                  * exact(format, b).signum());
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"F32", "F64"})
  void squareRoot(FloatFormat format) {
    for (int trial = 0; trial < TRIALS; trial++) {
      long a = format.magnitude(finite(format));
      assertBrackets(
          format,
          rounding -> format == FloatFormat.F64 ? F64.sqrt(a, rounding) : single(rounding).sqrt(a),
          value -> new BigDecimal(value).pow(2).compareTo(exact(format, a)));
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"BF16", "F32", "F64"})
  void conversionFromAnInteger(FloatFormat format) {
    for (int trial = 0; trial < TRIALS; trial++) {
      long whole = random.nextLong() >> random.nextInt(64);
      assertBrackets(
          format,
          rounding -> Conversions.fromInteger(whole, true, format, rounding),
          value -> new BigDecimal(value).compareTo(BigDecimal.valueOf(whole)));
    }
  }

  private static void assertBrackets(
      FloatFormat format, ToLongFunction<Rounding> compute, DoubleToIntFunction againstExact) {
    long down = compute.applyAsLong(Rounding.DOWN);
    long up = compute.applyAsLong(Rounding.UP);
    int below = format.isFinite(down) ? againstExact.applyAsInt(format.decode(down)) : -1;
    int above = format.isFinite(up) ? againstExact.applyAsInt(format.decode(up)) : 1;
    assertThat(below).isNotPositive().isEqualTo(-above);
    assertThat(Math.abs(format.magnitude(up) - format.magnitude(down))).isEqualTo(above);
    assertThat(format.magnitude(compute.applyAsLong(Rounding.TOWARD_ZERO)))
        .isEqualTo(Math.min(format.magnitude(down), format.magnitude(up)));
    assertThat(compute.applyAsLong(Rounding.NEAREST_EVEN)).isIn(down, up);
  }

  /** Of any size, subnormal, or near 1; often with few bits, so that some results are exact. */
  private long finite(FloatFormat format) {
    long fraction =
        random.nextLong(1L << format.fractionBits())
            & (-1L << random.nextInt(format.fractionBits()));
    long one = format.one() >> format.fractionBits();
    long[] exponents = {
      0, one + random.nextInt(-30, 30), random.nextLong(2 * one + 1), random.nextLong(2 * one + 1)
    };
    return (random.nextBoolean() ? format.sign() : 0)
        | (exponents[random.nextInt(exponents.length)] << format.fractionBits())
        | fraction;
  }

  private static NarrowArithmetic single(Rounding rounding) {
    return new NarrowArithmetic(FloatFormat.F32, rounding, false);
  }

  private static BigDecimal exact(FloatFormat format, long bits) {
    return new BigDecimal(format.decode(bits));
  }
}
