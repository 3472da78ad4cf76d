package org.simt.bench.report.diagnosis;

import static org.simt.bench.io.text.Numbers.count;
import static org.simt.bench.io.text.Numbers.percent;

import java.util.List;
import java.util.Optional;
import org.simt.bench.report.study.Study;

/** A grid with too few warps to fill the GPU once. */
final class SmallGrid implements Rule {
  private static final double ENOUGH_FILL = 0.5;

  @Override
  public Optional<Advice> check(Study study) {
    int sms = study.gpu().smCount();
    long warps = study.blocks() * study.profile().occupancy().warpsPerBlock();
    long slots = (long) sms * study.gpu().smResources().maxWarps();
    double fill = (double) warps / (double) slots;
    if (study.launchesChildren() || study.waves() > 1 || fill > ENOUGH_FILL) {
      return Optional.empty();
    }
    long used = study.activeCycles().getCount();
    return Optional.of(
        new Advice(
            "small-grid",
            "The grid is too small to fill the GPU",
            Rule.ofLaunch(study, (1 - fill) * study.headroom()),
            "the same work were spread over enough threads",
            List.of(
                "The grid has %s in %s, and the GPU has room for %s: it is %s full."
                    .formatted(
                        count(warps, "warp"),
                        count(study.blocks(), "block"),
                        count(slots, "warp"),
                        percent(fill)),
                "%s of %s got a block.".formatted(count(used), count(sms, "SM"))),
            List.of(),
            "Give each thread less work and launch more blocks, at least a few for each SM; or run"
                + " other kernels beside this one, in streams of their own.",
            "balance"));
  }
}
