package org.simt.bench.workload.spec;

import java.nio.file.Path;
import java.util.List;
import org.simt.bench.io.yaml.Place;

/** Where a workload's kernels come from. */
public sealed interface ModuleSpec permits SourceFile, ModuleSpec.JavaClass {
  /** Where the module was named. */
  Place place();

  /** The files and folders that hold the code. */
  List<Path> files();

  /**
   * A class whose static methods are kernels.
   *
   * @param files jars and folders that are searched after the caller's own class path
   * @param loader serves those as they were first read
   */
  record JavaClass(String name, List<Path> files, ClassLoader loader, Place place)
      implements ModuleSpec {}
}
