package org.simt.bench.workload.spec;

import java.nio.file.Path;
import java.util.List;
import org.simt.bench.io.Snapshot;

/** What can be run: launches that a file lists, or a program that makes its own. */
public sealed interface WorkloadFile permits WorkloadSpec, ProgramSpec {
  /** The file that describes it; or the module or program that a command line names. */
  Path file();

  /** What the file says of itself, or the empty string. */
  String description();

  /** Every file that it names, itself first. */
  List<Path> inputFiles();

  /** Holds the {@link #inputFiles} as they were read. */
  Snapshot snapshot();

  /**
   * The folder's name for a file that is found by its folder; else the file's, without its ending.
   */
  default String name() {
    return WorkloadSpec.nameOf(file());
  }
}
