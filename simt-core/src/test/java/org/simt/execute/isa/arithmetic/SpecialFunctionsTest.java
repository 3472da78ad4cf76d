package org.simt.execute.isa.arithmetic;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.SplittableRandom;
import java.util.function.DoubleUnaryOperator;
import org.junit.jupiter.api.Test;

class SpecialFunctionsTest {
  /** A sixteenth of the least relative size of a single-precision ulp. */
  private static final double BOUND = 0x1p-28;

  @Test
  void powersOfTwoAreExactAtIntegers() {
    for (int n = -149; n <= 127; n++) {
      assertThat(SpecialFunctions.exp2(n)).isEqualTo(Math.scalb(1.0, n));
      assertThat(SpecialFunctions.log2(Math.scalb(1.0, n))).isEqualTo(n);
    }
  }

  @Test
  void relativeErrorsAreFarBelowAnUlp() {
    assertThat(worst(-150, 130, x -> SpecialFunctions.exp2(x) / StrictMath.pow(2, x) - 1))
        .isLessThan(BOUND);
    assertThat(
            worst(
                0.01, 4, x -> SpecialFunctions.log2(x) * StrictMath.log(2) / StrictMath.log(x) - 1))
        .isLessThan(BOUND);
    assertThat(worst(-2, 2, x -> SpecialFunctions.tanh(x) / StrictMath.tanh(x) - 1))
        .isLessThan(BOUND);
  }

  @Test
  void sineAndCosineLoseOnlyWhatSinglePrecisionTurnsDo() {
    assertThat(worst(-400, 400, x -> SpecialFunctions.sin(x) - StrictMath.sin(throughTurns(x))))
        .isLessThan(BOUND);
    assertThat(worst(-400, 400, x -> SpecialFunctions.cos(x) - StrictMath.cos(throughTurns(x))))
        .isLessThan(BOUND);
  }

  /** The angle that is left of {@code FMUL.RZ} by the constant in ptxas's code. */
  private static double throughTurns(double radians) {
    double exact = radians * Float.intBitsToFloat(0x3e22f983);
    float nearest = (float) exact;
    float turns = Math.abs(nearest) > Math.abs(exact) ? Math.nextAfter(nearest, 0) : nearest;
    return 2 * Math.PI * turns;
  }

  private static double worst(double from, double to, DoubleUnaryOperator error) {
    return new SplittableRandom(2)
        .doubles(20_000, from, to)
        .map(x -> Math.abs(error.applyAsDouble((float) x)))
        .max()
        .orElseThrow();
  }
}
