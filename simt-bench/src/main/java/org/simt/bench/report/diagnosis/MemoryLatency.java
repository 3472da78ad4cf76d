package org.simt.bench.report.diagnosis;

import java.util.Optional;
import org.simt.bench.report.study.Study;
import org.simt.profile.StallReason;

/** Loads whose latency nothing hides. */
final class MemoryLatency implements Rule {
  @Override
  public Optional<Advice> check(Study study) {
    return new ExposedStall(
            "memory-latency",
            "Warps wait for memory",
            "wait for global or local memory",
            "Have more loads in flight: issue independent loads before the first result is used,"
                + " and load wider values. Keep what is used twice in registers or shared memory.")
        .check(
            study,
            StallReason.LONG_SCOREBOARD,
            StallReason.LG_THROTTLE,
            StallReason.TEX_THROTTLE,
            StallReason.DRAIN);
  }
}
