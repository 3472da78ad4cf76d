package org.simt.timing.lsu;

import static org.assertj.core.api.Assertions.assertThat;
import static org.simt.timing.lsu.LoadStoreUnit.PENDING;

import org.junit.jupiter.api.Test;

class FenceRoundsTest {
  private final FenceRounds fences = new FenceRounds(new LsuSpec.Fence(600, 20));

  @Test
  void warpsThatFenceTogetherShareARoundAndALaterOneWaitsForTwo() {
    fences.join(0, 100);
    fences.join(1, 110);
    fences.join(2, 200);

    assertThat(fences.endsAt(0, 400)).isEqualTo(700);
    assertThat(fences.endsAt(1, 400)).isEqualTo(700);
    assertThat(fences.endsAt(2, 800)).isEqualTo(1300);
  }

  @Test
  void aRoundWaitsForTheSmsEarlierRequestsAndNotForItsLaterOnes() {
    fences.requested();
    fences.join(0, 100);
    fences.requested();
    fences.join(1, 200);
    assertThat(fences.endsAt(0, 1000)).isEqualTo(PENDING);

    fences.replied(3000);
    assertThat(fences.endsAt(0, 3100)).isEqualTo(3000);
    assertThat(fences.endsAt(1, 3100)).isEqualTo(PENDING);

    fences.replied(3200);
    assertThat(fences.endsAt(1, 3300)).isEqualTo(3600);
  }
}
