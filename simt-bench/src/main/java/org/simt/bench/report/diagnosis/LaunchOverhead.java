package org.simt.bench.report.diagnosis;

import static org.simt.bench.io.text.Numbers.count;

import java.util.List;
import java.util.Optional;
import org.simt.bench.report.study.Study;

/** A kernel so short that starting and ending it takes much of its time. */
final class LaunchOverhead implements Rule {
  private static final double LARGE_SHARE = 0.25;

  @Override
  public Optional<Advice> check(Study study) {
    long cycles = study.profile().cycles();
    double share = 1 - Rule.ofLaunch(study, 1);
    if (share < LARGE_SHARE) {
      return Optional.empty();
    }
    return Optional.of(
        new Advice(
            "launch-overhead",
            "The launch itself takes much of the time",
            share,
            "this work were part of another launch",
            List.of(
                "Starting and ending the kernel takes %s of its %s, however little it does."
                    .formatted(count(Math.round(share * (double) cycles)), count(cycles, "cycle"))),
            List.of(),
            "Do more in each launch: give it a larger problem, or fuse it with its neighbours.",
            "balance"));
  }
}
