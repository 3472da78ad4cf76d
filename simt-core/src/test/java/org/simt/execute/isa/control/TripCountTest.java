package org.simt.execute.isa.control;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.simt.execute.isa.control.TripCount.Repeats;
import org.simt.execute.isa.control.TripCount.Stride;

class TripCountTest {
  @ParameterizedTest
  @CsvSource({
    "0, 10, 1, BEFORE_BOUND, true, 10",
    "0, 10, 4, BEFORE_BOUND, true, 3",
    "0, 8, 4, THROUGH_BOUND, true, 3",
    "9, 0, -3, BEFORE_BOUND, true, 3",
    "5, 0, 1, BEFORE_BOUND, true, 1",
    "-8, 0, 4, BEFORE_BOUND, true, 2",
    "-8, 0, 4, BEFORE_BOUND, false, 1",
    "-8, 4, 4, UNTIL_EQUAL, false, 3",
    "12, 0, -4, UNTIL_EQUAL, true, 3"
  })
  void aLoopTestsItsCounterAfterEachTrip(
      int start, int bound, int step, Repeats repeats, boolean signed, int trips) {
    assertThat(new Stride(step, step, repeats, signed).trips(start, bound)).isEqualTo(trips);
  }
}
