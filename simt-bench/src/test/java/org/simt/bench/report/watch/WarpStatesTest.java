package org.simt.bench.report.watch;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.simt.Gpu;
import org.simt.config.GpuConfig;
import org.simt.profile.Profile;
import org.simt.profile.StallReason;

final class WarpStatesTest {
  private static final int THREADS = 16_384;

  @Test
  void theSpansOfAnSmAddUpToItsCounters() {
    WarpStates states = new WarpStates(Integer.MAX_VALUE);
    Profile profile = saxpy(states);
    StateHistory history = states.history(100_000_000);
    assertThat(history.leftOut()).isEmpty();
    for (StallReason reason : StallReason.values()) {
      assertThat(cycles(history.spans(), Span.stateOf(reason)))
          .as(reason.label())
          .isEqualTo(profile.bySm().get(history.sm()).stallCycles(reason));
    }
    assertThat(cycles(history.spans(), Span.ISSUING))
        .isEqualTo(profile.bySm().get(history.sm()).warpInstructions());
  }

  @Test
  void pastItsLimitAHistoryIsCoarseButStillReachesTheEnd() {
    WarpStates all = new WarpStates(Integer.MAX_VALUE);
    WarpStates few = new WarpStates(2_000);
    saxpy(all);
    saxpy(few);
    List<Span> exact = all.history(100_000_000).spans();
    StateHistory history = few.history(2_000);
    assertThat(exact).hasSizeGreaterThan(4_000);
    assertThat(history.spans()).hasSizeLessThan(2_400);
    assertThat(history.leftOut()).isPresent();
    assertThat(history.spans().stream().filter(span -> span.start() < history.exactUntil()))
        .isNotEmpty()
        .isEqualTo(exact.stream().filter(span -> span.start() < history.exactUntil()).toList());
    assertThat(history.spans())
        .anyMatch(span -> span.end() > history.endCycle() - 2 * history.coarseCycles());
    Map<Integer, List<Span>> slots =
        history.spans().stream().collect(Collectors.groupingBy(Span::slot));
    for (List<Span> slot : slots.values()) {
      for (int i = 1; i < slot.size(); i++) {
        assertThat(slot.get(i).start()).isGreaterThanOrEqualTo(slot.get(i - 1).end());
      }
    }
  }

  private static long cycles(List<Span> spans, int state) {
    return spans.stream()
        .filter(span -> span.state() == state)
        .mapToLong(span -> span.end() - span.start())
        .sum();
  }

  private static Profile saxpy(WarpStates states) {
    try (Gpu gpu = Gpu.create(GpuConfig.tiny())) {
      return gpu.load(Path.of("../reference/apps/saxpy/kernel.ptx"))
          .kernel("saxpy")
          .grid(THREADS / 256)
          .block(256)
          .observe(states)
          .launch(THREADS, 2f, gpu.floats(THREADS), gpu.floats(THREADS));
    }
  }
}
