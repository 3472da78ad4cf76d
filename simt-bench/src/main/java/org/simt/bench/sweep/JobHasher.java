package org.simt.bench.sweep;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.simt.bench.io.Sha256;
import org.simt.bench.workload.host.Provenance;
import org.simt.bench.workload.spec.LaunchSpec;

/** Names a job by all that its result depends on. No path is part of that, only contents. */
final class JobHasher {
  private final String common;
  private final Map<Path, String> files = new HashMap<>();

  JobHasher(Sweep sweep) {
    Sha256 hash = new Sha256().add(Provenance.build());
    sweep.plugins().forEach(jar -> hash.add(Sha256.of(jar)));
    this.common = hash.hex();
  }

  String hash(Job job) {
    Sha256 hash = new Sha256().add(common);
    job.workload().inputFiles().forEach(file -> hash.add(files.computeIfAbsent(file, Sha256::of)));
    job.workload().buffers().forEach(buffer -> hash.add(Long.toString(buffer.count())));
    for (LaunchSpec launch : job.workload().launches()) {
      hash.add(launch.grid() + " " + launch.block() + " " + launch.dynamicSharedBytes());
      hash.add(launch.arguments().toString());
    }
    return hash.add(job.config().values().toString())
        .add(job.settings().toString())
        .add(Integer.toString(job.gpus()))
        .hex();
  }
}
