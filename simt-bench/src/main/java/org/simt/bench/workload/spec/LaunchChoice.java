package org.simt.bench.workload.spec;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.simt.bench.io.yaml.Place;

/**
 * Which of a program's launches are timed.
 *
 * @param kernels is sought in each kernel's names; empty for every kernel
 * @param first of the launches of those kernels, counted from 1
 * @param last {@link Long#MAX_VALUE} for no end
 */
public record LaunchChoice(String kernels, long first, long last) {
  /** Every launch. */
  public static final LaunchChoice ALL = new LaunchChoice("", 1, Long.MAX_VALUE);

  private static final Pattern RANGE = Pattern.compile("(\\d{1,18})(\\s*-\\s*(\\d{1,18})?)?");

  /** This choice, of the kernels whose names a regular expression is found in. */
  public LaunchChoice withKernels(String regex, Place place) {
    try {
      return new LaunchChoice(Pattern.compile(regex).pattern(), first, last);
    } catch (PatternSyntaxException e) {
      throw place.error(
          "'%s' is not a regular expression: %s; any text is .*"
              .formatted(regex, e.getDescription()));
    }
  }

  /** This choice, of the launches {@code A}, {@code A-B} or {@code A-}. */
  public LaunchChoice withLaunches(String text, Place place) {
    Matcher range = RANGE.matcher(text.strip());
    if (range.matches()) {
      long from = Long.parseLong(range.group(1));
      long open = range.group(2) == null ? from : Long.MAX_VALUE;
      long to = range.group(3) == null ? open : Long.parseLong(range.group(3));
      if (from >= 1 && to >= from) {
        return new LaunchChoice(kernels, from, to);
      }
    }
    throw place.error(
        "'" + text + "' is no range of launches; they count from 1, as in 3, 3-5 or 3-");
  }

  /** The range as {@link #withLaunches} reads it. */
  public String launches() {
    return first + (last == first ? "" : last == Long.MAX_VALUE ? "-" : "-" + last);
  }
}
