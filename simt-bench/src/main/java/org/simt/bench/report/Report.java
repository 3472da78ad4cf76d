package org.simt.bench.report;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.simt.bench.io.WholeFile;
import org.simt.bench.report.section.ReportPage;
import org.simt.bench.report.section.ShownLaunch;
import org.simt.bench.report.study.Study;
import org.simt.diagnostic.InvalidInputException;
import org.simt.profile.Profile;

/**
 * One self-contained HTML page about some launches. It is immutable.
 *
 * <pre>{@code
 * WarpRecorder warps = new WarpRecorder();
 * Profile profile = kernel.grid(4).block(256).observe(warps).launch(n, x, y);
 * Report.of(profile, warps).write(Path.of("report.html"));
 * }</pre>
 */
public final class Report {
  private final List<ShownLaunch> launches;
  private final String title;
  private final List<Path> sourceFolders;

  private Report(List<ShownLaunch> launches, String title, List<Path> sourceFolders) {
    this.launches = launches;
    this.title = title;
    this.sourceFolders = sourceFolders;
  }

  /**
   * Returns the report of a launch, with every section but the warp viewer.
   *
   * @throws InvalidInputException if the profile is a sum of launches that differ in their kernel
   *     or shape; join their reports with {@link #plus} instead
   */
  public static Report of(Profile profile) {
    return of(new ShownLaunch(new Study(profile), Optional.empty(), Optional.empty()));
  }

  /**
   * Returns the report of a launch that a recorder observed, with the warp viewer.
   *
   * @throws InvalidInputException if the recorder has seen no launch of the profile's kernel
   */
  public static Report of(Profile profile, WarpRecorder warps) {
    return of(warps.shown(new Study(profile)));
  }

  private static Report of(ShownLaunch launch) {
    return new Report(List.of(launch), launch.study().profile().label(), List.of());
  }

  /** Returns a report of these launches followed by another report's, under this one's title. */
  public Report plus(Report other) {
    return new Report(
        joined(launches, other.launches), title, joined(sourceFolders, other.sourceFolders));
  }

  /** Returns this report with another title than its first launch's label. */
  public Report withTitle(String title) {
    return new Report(launches, title, sourceFolders);
  }

  /**
   * Returns this report, but looking in one more folder for the files that line information names.
   * The PTX file's folder and the working folder are always searched.
   */
  public Report withSourcesIn(Path folder) {
    return new Report(launches, title, joined(sourceFolders, List.of(folder)));
  }

  /** Returns the page. */
  public String html() {
    return ReportPage.of(title, launches, sourceFolders).render();
  }

  /**
   * Writes the page, making its folder if need be.
   *
   * @throws InvalidInputException if the file cannot be written
   */
  public void write(Path file) {
    WholeFile.write(file, html());
  }

  private static <T> List<T> joined(List<T> first, List<T> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }
}
