package org.simt.bench.sweep;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.simt.bench.io.FileErrors;
import org.simt.bench.io.Sha256;
import org.simt.bench.io.Snapshot;
import org.simt.bench.io.WholeFile;
import org.simt.diagnostic.InvalidInputException;

/**
 * Runs a sweep's jobs as a Slurm job array, and waits for it. With more jobs than tasks, a task
 * runs several. The tasks get the inputs as they were submitted, but must see the sweep's folders
 * and this JVM at the same paths.
 */
public final class SlurmArray {
  /** Slurm's default {@code MaxArraySize} is 1001. */
  private static final int MAX_TASKS = 1000;

  /** The command arrives as the script's arguments, so no shell ever parses a user's path. */
  private static final String SCRIPT = "#!/bin/sh\nexec \"$@\" \"$SLURM_ARRAY_TASK_ID\"\n";

  /** sbatch takes any abbreviation of an option that is not ambiguous. */
  private static final Pattern ARRAY_OPTION =
      Pattern.compile("(?:-a|--ar(?:r|ra|ray)?(?:=|$))(.*)");

  /**
   * How sbatch refuses more tasks than {@code MaxArraySize}, {@code MaxJobCount} or a user's limit.
   */
  private static final Pattern TOO_MANY_TASKS =
      Pattern.compile(
          "Invalid job array specification|MaxSubmit|GrpSubmit|submit limit"
              + "|Resource temporarily unavailable");

  private final Path folder;
  private final List<String> options =
      new ArrayList<>(List.of("--job-name=simt-sweep", "--output=%A_%a.log"));
  private @Nullable ArrayIndexes chosen;

  /**
   * An array that is yet to be submitted.
   *
   * @param folder where the script, the jobs, their inputs and the tasks' logs go
   * @param sbatchOptions the user's own, which come last and so win
   */
  public SlurmArray(Path folder, List<String> sbatchOptions) {
    this.folder = folder;
    for (Iterator<String> words = sbatchOptions.iterator(); words.hasNext(); ) {
      String word = words.next();
      Matcher array = ARRAY_OPTION.matcher(word);
      if (array.matches()) {
        boolean apart = array.group(1).isEmpty() && words.hasNext();
        chosen = ArrayIndexes.parse(apart ? words.next() : array.group(1));
      } else if (!word.equals("--quiet") && !word.equals("-Q")) { // These hide the job's id.
        options.add(word);
      }
    }
  }

  /** Runs one task of a sweep, given the three words that {@link #run} puts after its command. */
  public static void runTask(Path sweep, Path out, List<String> words) {
    Path list = Path.of(words.get(0));
    try {
      List<String> hashes =
          ArrayIndexes.parse(words.get(1))
              .share(Integer.parseInt(words.get(2)), Files.readAllLines(list, UTF_8));
      SweepRun.runTask(sweep, out, Snapshot.restore(inputsOf(list)), hashes);
    } catch (IOException e) {
      throw FileErrors.cannotRead(list, e);
    }
  }

  /**
   * Submits the array and returns when all its tasks have ended. Unless the user has chosen the
   * tasks, an array that is too large for the site is halved until it fits.
   *
   * @param taskCommand calls {@link #runTask} with the words that are put after it
   * @param notes hears what sbatch says
   * @param whileWaiting is called about once a second
   */
  public void run(
      List<String> hashes,
      Snapshot inputs,
      List<String> taskCommand,
      Consumer<String> notes,
      Runnable whileWaiting) {
    String lines = String.join("\n", hashes) + "\n";
    // Named by its contents, so that tasks of an earlier submission still find their own list.
    Path list = folder.resolve("jobs-" + new Sha256().add(lines).hex().substring(0, 12) + ".txt");
    Path script = folder.resolve("task.sh");
    WholeFile.prepareFolder(folder);
    WholeFile.write(list, lines);
    WholeFile.write(script, SCRIPT);
    inputs.save(inputsOf(list));
    ArrayIndexes tasks =
        (chosen == null ? ArrayIndexes.of(MAX_TASKS) : chosen).limit(hashes.size());
    while (true) {
      List<String> arguments = new ArrayList<>(List.of("--array=" + tasks));
      arguments.addAll(options);
      arguments.add(script.toString());
      arguments.addAll(taskCommand);
      arguments.addAll(List.of(list.toString(), tasks.toString()));
      int count = tasks.indexes().size();
      boolean mayShrink = chosen == null && count > 1;
      List<String> tooMany = new ArrayList<>();
      Consumer<String> said =
          line -> {
            if (mayShrink && TOO_MANY_TASKS.matcher(line).find()) {
              tooMany.add(line);
            } else {
              notes.accept(line);
            }
          };
      if (new Sbatch(arguments, folder).await(said, whileWaiting)) {
        return;
      }
      if (tooMany.isEmpty()) {
        throw new InvalidInputException("sbatch refused the job array; its own message is above");
      }
      tasks = tasks.limit(count / 2);
      notes.accept("Slurm refuses an array of " + count + " tasks; trying " + count / 2);
    }
  }

  private static Path inputsOf(Path list) {
    return Path.of(list + ".inputs");
  }
}
