package org.simt.bench.exec.cuda;

import static org.assertj.core.api.Assertions.assertThat;
import static org.simt.bench.exec.cuda.Advice.Topic.ACCESSED_BY;
import static org.simt.bench.exec.cuda.Advice.Topic.PREFERRED;

import org.junit.jupiter.api.Test;

class AdviceTest {
  private static final Location FIRST = Location.ofDevice(0);
  private static final Location SECOND = Location.ofDevice(1);

  private final Advice advice = new Advice();

  @Test
  void aPageHasOnePreferredPlaceAndARangeOnlyThatOfAllItsPages() {
    advice.set(PREFERRED, FIRST, 0, 3 * 4096, true);
    advice.set(PREFERRED, SECOND, 4096 + 4095, 2, true);

    assertThat(advice.get(PREFERRED, 0, 4096)).containsExactly(FIRST);
    assertThat(advice.get(PREFERRED, 4096, 2 * 4096)).containsExactly(SECOND);
    assertThat(advice.get(PREFERRED, 0, 4097)).isEmpty();
  }

  @Test
  void severalPlacesAccessAPageAndEachCanStop() {
    advice.set(ACCESSED_BY, Location.HOST, 0, 1, true);
    advice.set(ACCESSED_BY, SECOND, 0, 1, true);
    advice.set(ACCESSED_BY, FIRST, 0, 1, true);
    advice.set(ACCESSED_BY, SECOND, 0, 1, false);

    assertThat(advice.get(ACCESSED_BY, 0, 1)).containsExactly(FIRST, Location.HOST);
  }
}
