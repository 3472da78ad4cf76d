package org.simt.bench.workload.spec;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.simt.bench.io.FileErrors;
import org.simt.bench.io.Snapshot;
import org.simt.diagnostic.InvalidInputException;

/** Finds workloads in a tree of folders. */
public final class WorkloadSearch {
  private static final String FILE_NAMES = WorkloadSpec.FILE_NAME + " or " + ProgramSpec.FILE_NAME;

  private WorkloadSearch() {}

  /**
   * The folder of each workload in or under {@code paths}, each of which must hold at least one.
   */
  public static List<Path> under(List<Path> paths) {
    return paths.stream().flatMap(path -> find(path).stream()).distinct().toList();
  }

  /** Reads a workload file of any name, or every workload in or under a folder. */
  public static List<WorkloadFile> readAll(Path fileOrFolder, Snapshot snapshot) {
    List<Path> found = Files.isDirectory(fileOrFolder) ? find(fileOrFolder) : List.of(fileOrFolder);
    return found.stream().map(path -> WorkloadReader.readAny(path, snapshot)).toList();
  }

  /** The workload file in a folder, or else its program's. */
  static Path fileIn(Path folder) {
    List<Path> found = filesUnder(folder, 1);
    List<Path> workloads =
        found.stream().filter(file -> WorkloadSpec.isCalled(file, WorkloadSpec.FILE_NAME)).toList();
    List<Path> files = workloads.isEmpty() ? found : workloads;
    if (files.size() != 1) {
      throw new InvalidInputException(
          folder
              + (files.isEmpty()
                  ? ": this folder has no " + FILE_NAMES + "; name a workload's folder or file"
                  : ": this folder has several workload files; name one of " + files));
    }
    return files.get(0);
  }

  private static List<Path> find(Path path) {
    List<Path> files = filesUnder(path, Integer.MAX_VALUE);
    if (files.isEmpty()) {
      throw new InvalidInputException(path + ": there is no " + FILE_NAMES + " in or under it");
    }
    return files.stream()
        .map(file -> file.resolveSibling("").normalize())
        .sorted()
        .distinct()
        .toList();
  }

  private static List<Path> filesUnder(Path path, int depth) {
    try (Stream<Path> files = Files.walk(path, depth, FileVisitOption.FOLLOW_LINKS)) {
      return files.filter(WorkloadSpec::isFoundByFolder).sorted().toList();
    } catch (IOException e) {
      throw FileErrors.cannotRead(path, e);
    } catch (UncheckedIOException e) {
      throw FileErrors.cannotRead(path, Objects.requireNonNull(e.getCause()));
    }
  }
}
