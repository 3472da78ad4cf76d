package org.simt.bench.report.section;

import static org.simt.bench.io.text.Numbers.fixed;
import static org.simt.bench.io.text.Numbers.percent;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.simt.bench.report.study.LineCounts;
import org.simt.bench.report.study.Study;
import org.simt.bench.report.watch.Span;
import org.simt.profile.StallReason;

/** How the warps spent their cycles, the commonest state first. */
final class Stalls {
  private static final double LEAST_SHARE = 0.0005;

  private record State(String name, String meaning, long cycles) {}

  private Stalls() {}

  static Section of(Study study) {
    LineCounts total = study.total();
    List<State> states = new ArrayList<>();
    states.add(new State(Span.STATES.get(Span.ISSUING), "not stalled", total.instructions()));
    for (StallReason reason : StallReason.values()) {
      states.add(new State(reason.label(), reason.meaning(), total.stallCycles(reason)));
    }
    states.sort(Comparator.comparingLong(State::cycles).reversed());
    double all = (double) total.warpCycles();
    double longest = (double) states.get(0).cycles();
    List<Map<String, String>> rows =
        states.stream()
            .filter(state -> (double) state.cycles() > LEAST_SHARE * all)
            .map(
                state ->
                    Map.of(
                        "name", state.name(),
                        "meaning", state.meaning(),
                        "width", percent((double) state.cycles() / longest),
                        "share", percent((double) state.cycles() / all),
                        "each", fixed((double) state.cycles() / (double) total.instructions(), 2)))
            .toList();
    return new Section(
        Map.of("rows", rows, "interval", fixed(all / (double) total.instructions(), 1)));
  }
}
