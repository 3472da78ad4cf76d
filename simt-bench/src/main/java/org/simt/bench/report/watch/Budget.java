package org.simt.bench.report.watch;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** What each launch may put on a page that shows so many, however large the kernels are. */
public record Budget(int launches) {
  private static final int MOST_LAUNCHES = 32;

  /**
   * The launches that a page or a trace shows in full, in order: the first of each label before
   * repeats.
   */
  public static <T> List<T> shown(List<T> launches, Function<T, String> label) {
    Set<String> seen = new HashSet<>();
    List<Integer> firsts = new ArrayList<>();
    List<Integer> repeats = new ArrayList<>();
    for (int i = 0; i < launches.size(); i++) {
      (seen.add(label.apply(launches.get(i))) ? firsts : repeats).add(i);
    }
    firsts.addAll(repeats);
    return firsts.stream().limit(MOST_LAUNCHES).sorted().map(launches::get).toList();
  }

  /** The spans of the warps' states. */
  public int spans() {
    return share(150_000);
  }

  /** The steps of each warp that is followed. */
  public int stepsOfAWarp() {
    return Math.min(5_000, share(10_000));
  }

  /** The lines of PTX. */
  public int ptxLines() {
    return Math.min(4_000, share(10_000));
  }

  /** The lines of all source files. */
  public int sourceLines() {
    return Math.min(2_000, share(4_000));
  }

  private int share(int whole) {
    return whole / Math.max(1, launches);
  }
}
