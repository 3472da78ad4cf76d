package org.simt.bench.report.diagnosis;

import static org.simt.bench.io.text.Numbers.bytes;
import static org.simt.bench.io.text.Numbers.count;
import static org.simt.config.parameter.SystemParameters.FAULT_US;
import static org.simt.config.parameter.SystemParameters.PAGE_US;
import static org.simt.config.parameter.SystemParameters.UPLOAD_GBPS;
import static org.simt.config.parameter.SystemParameters.UPLOAD_LATENCY_US;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.simt.bench.report.study.Study;
import org.simt.config.GpuConfig;
import org.simt.profile.StallReason;
import org.simt.profile.counter.Counter;

/** Data that is not in the GPU's own memory: pages that fault in, and accesses over a link. */
final class RemoteData implements Rule {
  @Override
  public Optional<Advice> check(Study study) {
    GpuConfig gpu = study.gpu();
    long faults = study.total().count(Counter.PAGE_FAULTS);
    double remoteBytes = (double) study.total().count(Counter.REMOTE_BYTES);
    List<String> evidence = new ArrayList<>();
    double waitUs = 0;
    if (faults > 0) {
      waitUs += gpu.number(FAULT_US.key()) + (double) faults * gpu.number(PAGE_US.key());
      evidence.add(
          "Unified memory takes %s, which bring %s."
              .formatted(
                  count(faults, "page fault"),
                  bytes((double) study.total().count(Counter.MIGRATED_BYTES))));
    }
    if (remoteBytes > 0) {
      waitUs +=
          gpu.number(UPLOAD_LATENCY_US.key()) + remoteBytes / (1e3 * gpu.number(UPLOAD_GBPS.key()));
      evidence.add(
          "%s are read or written in the memory of the host or a peer."
              .formatted(bytes(remoteBytes)));
    }
    double share = waitUs / (1e6 * study.profile().seconds());
    if (share < NOTICEABLE) {
      return Optional.empty();
    }
    return Optional.of(
        new Advice(
            "remote-data",
            "The data is not on the GPU",
            Math.min(share, Rule.ofLaunch(study, study.headroom())),
            "it were there before the launch",
            evidence,
            Hotspot.stalls(study, StallReason.LONG_SCOREBOARD),
            "Prefetch unified memory ahead of the launch, or copy the data to device memory in a"
                + " stream that overlaps other work.",
            "stalls"));
  }
}
