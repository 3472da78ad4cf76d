package org.simt.timing.sm;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class WakeWheelTest {
  @Test
  void aWarpThatIsTakenBackDoesNotWake() {
    WakeWheel wheel = new WakeWheel();
    wheel.add(0, 5, 0);
    wheel.add(1, 5, 0);
    wheel.add(2, 69, 0);
    wheel.remove(0, 5);
    wheel.remove(2, 69);
    assertThat(wheel.next(0)).isEqualTo(5);
    assertThat(wheel.take(5)).isEqualTo(1L << 1);
    assertThat(wheel.take(69)).isZero();
    assertThat(wheel.next(70)).isEqualTo(WakeWheel.NEVER);
  }

  @Test
  void everyWarpWakesAtItsCycleHoweverFarAway() {
    SplittableRandom random = new SplittableRandom(1);
    WakeWheel wheel = new WakeWheel();
    long[] due = new long[64];
    for (int warp = 0; warp < due.length; warp++) {
      due[warp] = random.nextInt(500);
      wheel.add(warp, due[warp], 0);
    }
    for (long now = wheel.next(0); now < 20_000; now = wheel.next(now + 1)) {
      long woken = wheel.take(now);
      assertThat(woken).isNotZero();
      for (int warp = 0; warp < due.length; warp++) {
        if (due[warp] <= now || (woken >>> warp & 1) != 0) {
          assertThat(woken >>> warp & 1).isOne();
          assertThat(due[warp]).isEqualTo(now);
          due[warp] = now + 1 + random.nextInt(random.nextBoolean() ? 70 : 900);
          wheel.add(warp, due[warp], now);
        }
      }
    }
    assertThat(Arrays.stream(due)).as("no warp is forgotten").allMatch(cycle -> cycle >= 20_000);
  }
}
