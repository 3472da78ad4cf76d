package org.simt.bench.workload.spec;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.simt.Gpu;
import org.simt.KernelModule;
import org.simt.bench.io.yaml.Place;

/** A {@code .ptx} or {@code .cu} file. It is read or compiled once, however many GPUs load it. */
public final class SourceFile implements ModuleSpec {
  private record Ptx(String name, String text) {}

  private final Path file;
  private final List<String> compilerFlags;
  private final Place place;
  private @Nullable Ptx ptx;

  SourceFile(Path file, List<String> compilerFlags, Place place) {
    this.file = file;
    this.compilerFlags = List.copyOf(compilerFlags);
    this.place = place;
  }

  /** A file that the command line names. */
  public SourceFile(Path file, List<String> compilerFlags) {
    this(file, compilerFlags, new Place(file.toString(), 0));
  }

  public Path file() {
    return file;
  }

  public List<String> compilerFlags() {
    return compilerFlags;
  }

  @Override
  public Place place() {
    return place;
  }

  @Override
  public List<Path> files() {
    return List.of(file);
  }

  /** The same file, with more flags for its compiler. */
  public SourceFile withFlags(List<String> flags) {
    return new SourceFile(
        file, Stream.concat(compilerFlags.stream(), flags.stream()).toList(), place);
  }

  /** Loads the file on a GPU. */
  public KernelModule load(Gpu gpu) {
    // The library's messages name the file, so only a workload's line adds to them.
    return place.line() == 0 ? loadUnexplained(gpu) : place.explain(() -> loadUnexplained(gpu));
  }

  private synchronized KernelModule loadUnexplained(Gpu gpu) {
    if (ptx != null) {
      return gpu.loadPtx(ptx.name(), ptx.text());
    }
    KernelModule module = gpu.load(file, compilerFlags.toArray(String[]::new));
    ptx = new Ptx(module.toString(), module.ptx());
    return module;
  }
}
