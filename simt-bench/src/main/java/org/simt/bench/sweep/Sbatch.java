package org.simt.bench.sweep;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.simt.diagnostic.InvalidInputException;
import org.simt.diagnostic.SimtException;

/** One run of {@code sbatch --parsable --wait}. Its job is cancelled if this JVM is ended. */
final class Sbatch {
  /** What {@code --parsable} prints: the job's id, and its cluster if that was chosen. */
  private static final Pattern SUBMITTED = Pattern.compile("(\\d+)(?:;(\\S+))?");

  /** A shell's and Java's status of a process that a signal ended is this plus the signal. */
  private static final int SIGNALLED = 128;

  private static final int SECONDS_TO_LEARN_THE_ID = 10;

  private final Process process;
  private final Path folder;
  private final Thread onExit = new Thread(this::cancel);
  private final CompletableFuture<List<String>> scancel = new CompletableFuture<>();
  private boolean cancelled;

  /** Starts sbatch in a folder. */
  Sbatch(List<String> arguments, Path folder) {
    this.folder = folder;
    List<String> command = new ArrayList<>(List.of("sbatch", "--parsable", "--wait"));
    command.addAll(arguments);
    // A signal may come as soon as sbatch runs. The hook then waits here until there is a process.
    synchronized (this) {
      Runtime.getRuntime().addShutdownHook(onExit);
      try {
        this.process = start(new ProcessBuilder(command).redirectErrorStream(true));
      } catch (InvalidInputException e) {
        removeUnlessExiting();
        throw e;
      }
    }
  }

  /**
   * Waits until the job has ended, and returns false if there was none.
   *
   * @param said hears each of sbatch's messages
   * @param whileWaiting is called about once a second
   */
  boolean await(Consumer<String> said, Runnable whileWaiting) {
    try (BufferedReader out = process.inputReader(UTF_8)) {
      boolean submitted = false;
      for (String line; !submitted && (line = out.readLine()) != null; ) {
        Matcher job = SUBMITTED.matcher(line);
        submitted = job.matches();
        if (!submitted) {
          said.accept(line);
        } else if (job.group(2) == null) {
          scancel.complete(List.of("scancel", job.group(1)));
        } else {
          scancel.complete(List.of("scancel", "--clusters=" + job.group(2), job.group(1)));
        }
      }
      scancel.complete(List.of());
      boolean ended;
      do {
        whileWaiting.run();
        ended = process.waitFor(1, TimeUnit.SECONDS);
        while (out.ready()) {
          said.accept(out.readLine());
        }
      } while (!ended);
      // Ctrl-C reaches sbatch too, which may end before this JVM has begun to.
      if (process.exitValue() > SIGNALLED) {
        cancel();
      }
      removeUnlessExiting();
      return submitted;
    } catch (IOException e) {
      throw new SimtException("lost touch with sbatch: " + e.getMessage(), e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new SimtException("the sweep was interrupted; its finished points are kept", e);
    }
  }

  private synchronized void cancel() {
    List<String> command =
        scancel.completeOnTimeout(List.of(), SECONDS_TO_LEARN_THE_ID, TimeUnit.SECONDS).join();
    if (!cancelled && !command.isEmpty()) {
      start(new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT))
          .onExit()
          .join();
    }
    cancelled = true;
    process.toHandle().destroy();
  }

  private Process start(ProcessBuilder builder) {
    try {
      return builder.directory(folder.toFile()).start();
    } catch (IOException e) {
      throw new InvalidInputException(
          "--slurm needs Slurm's " + builder.command().get(0) + " on the PATH", e);
    }
  }

  private void removeUnlessExiting() {
    try {
      Runtime.getRuntime().removeShutdownHook(onExit);
    } catch (IllegalStateException exiting) {
      // The hook is already cancelling the job.
    }
  }
}
