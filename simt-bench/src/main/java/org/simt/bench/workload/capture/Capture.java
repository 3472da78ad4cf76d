package org.simt.bench.workload.capture;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.simt.bench.io.WholeFile;
import org.simt.bench.workload.program.ProgramLaunch;
import org.simt.bench.workload.spec.ProgramSpec;
import org.simt.bench.workload.spec.WorkloadSpec;
import org.simt.diagnostic.InvalidInputException;
import org.simt.diagnostic.SimtException;

/** Saves the first chosen launch of a program, as its grid is about to start. */
public final class Capture implements Consumer<ProgramLaunch> {
  private final Path folder;
  private final ProgramSpec program;
  private boolean claimed;
  private Optional<String> saved = Optional.empty();
  private Optional<String> failure = Optional.empty();

  /** Refuses a folder that holds anything, or that cannot be made. */
  public Capture(Path folder, ProgramSpec program) {
    this.folder = folder;
    this.program = program;
    requireEmpty();
    boolean existed = Files.exists(folder);
    WholeFile.prepare(folder.resolve(WorkloadSpec.FILE_NAME));
    if (!existed) {
      folder.toFile().delete();
    }
  }

  @Override
  public void accept(ProgramLaunch launch) {
    if (launch.isChosen() && !claimed) {
      claimed = true;
      launch.onStart(() -> save(launch));
    }
  }

  /**
   * Says what was saved.
   *
   * @throws SimtException if the launch could not be saved
   */
  public String result() {
    if (failure.isPresent()) {
      throw new SimtException(failure.get());
    }
    return saved.orElse("--capture: nothing was saved, since no chosen launch started");
  }

  /** The program goes on whatever happens here. */
  private void save(ProgramLaunch launch) {
    String what = "launch %s, of %s".formatted(launch.call().number(), launch.label());
    try {
      requireEmpty();
      SavedLaunch files = new SavedLaunch(launch.call(), folder);
      files.write(what + ", in " + String.join(" ", program.commandLine()), launch.label());
      List<String> differences = files.differences();
      saved =
          Optional.of(
              "saved %s, in %s%s"
                  .formatted(
                      what,
                      folder,
                      differences.isEmpty()
                          ? ""
                          : "; its cycles may differ there, without "
                              + String.join(" and ", differences)));
    } catch (SimtException e) {
      failure = Optional.of("--capture: %s, was not saved: %s".formatted(what, e.getMessage()));
    }
  }

  private void requireEmpty() {
    String[] names = folder.toAbsolutePath().toFile().list();
    if (names != null && names.length > 0) {
      throw new InvalidInputException(
          folder + ": is not empty; give --capture a new folder, or empty this one");
    }
  }
}
