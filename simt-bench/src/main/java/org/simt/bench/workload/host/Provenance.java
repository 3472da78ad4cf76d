package org.simt.bench.workload.host;

import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.Objects;
import java.util.stream.Stream;
import org.simt.Gpu;
import org.simt.bench.io.Sha256;
import org.simt.bench.io.Snapshot;
import org.simt.memory.policy.ReplacementPolicy;
import org.simt.scheduler.warp.WarpScheduler;

/** Which simulator made a result. */
public final class Provenance {
  private Provenance() {}

  /** The version in the jar's manifest; classes outside a jar have none. */
  public static String version() {
    return Objects.requireNonNullElse(
        Provenance.class.getPackage().getImplementationVersion(), "unpackaged");
  }

  /** A hash of the code of all four modules, which differs between two builds of one version. */
  public static String build() {
    Sha256 hash = new Sha256();
    Snapshot files = new Snapshot();
    Stream.of(Provenance.class, Gpu.class, WarpScheduler.class, ReplacementPolicy.class)
        .map(Provenance::jarOrFolder)
        .distinct()
        .forEach(code -> hash.add(files.sha256(code)));
    return hash.hex();
  }

  private static Path jarOrFolder(Class<?> member) {
    try {
      return Path.of(member.getProtectionDomain().getCodeSource().getLocation().toURI());
    } catch (URISyntaxException e) {
      throw new IllegalStateException(e);
    }
  }
}
