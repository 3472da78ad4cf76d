package org.simt.bench.sweep;

import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.simt.diagnostic.InvalidInputException;

/**
 * The tasks of a Slurm job array, as {@code sbatch --array} spells them: {@code 0-15:4,20%2}.
 *
 * @param throttle the {@code %N} that bounds how many run at once, or nothing
 */
record ArrayIndexes(List<Integer> indexes, String throttle) {
  private static final Pattern RANGE =
      Pattern.compile("(\\d{1,7})(?:-(\\d{1,7})(?::0*([1-9]\\d{0,6}))?)?");

  /** The indexes from 0. */
  static ArrayIndexes of(int count) {
    return new ArrayIndexes(IntStream.range(0, count).boxed().toList(), "");
  }

  static ArrayIndexes parse(String text) {
    String ranges = text.replaceFirst("%\\d+$", "");
    SortedSet<Integer> indexes = new TreeSet<>();
    for (String part : ranges.replaceFirst("^\\[(.*)]$", "$1").split(",", -1)) {
      Matcher range = RANGE.matcher(part);
      if (!range.matches() || number(range, 2, Integer.MAX_VALUE) < number(range, 1, 0)) {
        throw new InvalidInputException(
            "--sbatch=--array=" + text + ": give the tasks' indexes, as 0-99 or 0-99%10");
      }
      int first = number(range, 1, 0);
      for (int index = first; index <= number(range, 2, first); index += number(range, 3, 1)) {
        indexes.add(index);
      }
    }
    return new ArrayIndexes(List.copyOf(indexes), text.substring(ranges.length()));
  }

  /** No more than the first {@code count} of these tasks. */
  ArrayIndexes limit(int count) {
    return new ArrayIndexes(indexes.subList(0, Math.min(count, indexes.size())), throttle);
  }

  /** One task's share of the jobs, which are dealt to the tasks in turn. */
  List<String> share(int task, List<String> jobs) {
    int turn = indexes.indexOf(task);
    return IntStream.range(0, jobs.size())
        .filter(job -> job % indexes.size() == turn)
        .mapToObj(jobs::get)
        .toList();
  }

  @Override
  public String toString() {
    int first = indexes.get(0);
    int last = indexes.get(indexes.size() - 1);
    return last - first == indexes.size() - 1
        ? first + "-" + last + throttle
        : indexes.stream().map(String::valueOf).collect(Collectors.joining(",", "", throttle));
  }

  private static int number(Matcher range, int group, int absent) {
    return range.group(group) == null ? absent : Integer.parseInt(range.group(group));
  }
}
