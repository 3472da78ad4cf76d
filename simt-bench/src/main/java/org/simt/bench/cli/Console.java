package org.simt.bench.cli;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.time.Duration;
import me.tongfei.progressbar.DelegatingProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarStyle;
import org.jspecify.annotations.Nullable;
import org.simt.Launch;
import org.simt.bench.io.text.Json;
import org.simt.bench.workload.program.ProgramLaunch;
import org.simt.bench.workload.spec.LaunchSpec;

/**
 * The command's two streams, and the progress bar on standard error. The bar appears only once a
 * task has run for a while, so a short run never loads it. In a log it is a line now and then.
 */
final class Console implements AutoCloseable {
  /** Set by the launcher, since Java cannot ask whether standard error is a terminal. */
  private static final boolean TERMINAL = Boolean.getBoolean("simt.terminal");

  /** Set by the launcher when standard output is a terminal too. */
  private static final boolean ONE_SCREEN = TERMINAL && Boolean.getBoolean("simt.outputTerminal");

  private static final Duration QUIET_START = Duration.ofSeconds(TERMINAL ? 1 : 20);
  private static final int REDRAW_MILLIS = TERMINAL ? 200 : 20_000;
  private static final int WIDTH = 79;
  private static final int LONGEST_NAME = 24;
  private static final String ERASE_LINE = "\r\033[K";

  private final PrintWriter out;
  private final PrintWriter err;
  private String lastPrinted = "";
  private String task = "";
  private long taskStartNanos;
  private @Nullable ProgressBar bar;

  Console(PrintWriter out, PrintWriter err) {
    this.out = out;
    this.err = err;
  }

  /** Prints part of the result. */
  void print(Object text) {
    lastPrinted = text.toString();
    write(out, lastPrinted);
  }

  /** Prints a result that need not fit in memory. */
  void stream(Json result) {
    try {
      result.writeTo(out);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Prints a line that is no part of the result. */
  void note(String line) {
    write(err, line + "\n");
  }

  /** As {@link #note}, under simt's name, since a program writes there too. */
  void say(String line) {
    note("simt: " + line);
  }

  /** As {@link #note}, unless the result has just put the same line on the same screen. */
  void noteUnlessShown(String line) {
    if (!(ONE_SCREEN && lastPrinted.contains(line))) {
      note(line);
    }
  }

  /** Starts to time a task, ending the one before. */
  synchronized void begin(String name) {
    close();
    task = name.length() > LONGEST_NAME ? name.substring(0, LONGEST_NAME) : name;
    taskStartNanos = System.nanoTime();
  }

  /** Says how far the task has come. */
  synchronized void advance(long done, long total) {
    long elapsedNanos = System.nanoTime() - taskStartNanos;
    if (bar != null) {
      bar.maxHint(total).stepTo(done);
    } else if (done < total && elapsedNanos > QUIET_START.toNanos()) {
      bar =
          ProgressBar.builder()
              .setTaskName(task)
              .setInitialMax(total)
              .startsFrom(done, Duration.ofNanos(elapsedNanos))
              .setStyle(ProgressBarStyle.ASCII)
              .setUpdateIntervalMillis(REDRAW_MILLIS)
              .continuousUpdate()
              .setConsumer(new DelegatingProgressBarConsumer(this::draw, WIDTH))
              .build();
    }
  }

  /** Takes the bar away. */
  @Override
  public synchronized void close() {
    if (bar != null) {
      bar.close();
      bar = null;
      erase();
    }
  }

  /** Makes a launch the task, measured in blocks. */
  Launch follow(LaunchSpec spec, Launch launch) {
    begin(spec.label());
    return launch.onProgress(this::advance);
  }

  /** The same for a program's launch. The bar is gone before the program goes on. */
  void follow(ProgramLaunch launch) {
    launch.onStart(() -> begin(launch.label()));
    launch.onProgress(this::advance);
    launch.onEnd(profile -> close());
  }

  private void draw(String line) {
    err.print(TERMINAL ? ERASE_LINE + line : line + "\n");
    err.flush();
  }

  private synchronized void write(PrintWriter stream, String text) {
    if (bar != null) {
      erase();
    }
    stream.print(text);
    stream.flush();
  }

  private void erase() {
    if (TERMINAL) {
      draw("");
    }
  }
}
