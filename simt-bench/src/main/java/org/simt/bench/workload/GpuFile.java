package org.simt.bench.workload;

import java.nio.file.Path;
import org.simt.bench.io.Snapshot;
import org.simt.bench.workload.spec.GpuReader;
import org.simt.config.GpuConfig;
import org.simt.diagnostic.InvalidInputException;

/**
 * Reads a GPU from a YAML file that changes a preset, or another such file:
 *
 * <pre>
 * extends: h100
 * sm.count: 66
 * </pre>
 */
public final class GpuFile {
  private GpuFile() {}

  /**
   * Returns the GPU that a file describes. Its policies are looked for by the thread's context
   * class loader.
   *
   * @throws InvalidInputException with the file, line and cause, if the file is wrong
   */
  public static GpuConfig load(Path file) {
    return new GpuReader(Thread.currentThread().getContextClassLoader(), new Snapshot()).read(file);
  }
}
