package org.simt.bench.report.watch;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/**
 * The launches that a page or a trace shows in full, chosen as they come: 32 at most, and the first
 * of each label before repeats.
 *
 * @param <T> what is kept of each
 */
public final class ShownLaunches<T> {
  private static final int MOST = 32;

  private record Shown<T>(T launch, boolean repeats) {}

  private final List<Shown<T>> shown = new ArrayList<>();
  private final Set<String> labels = new HashSet<>();
  private long offered;

  /** Those that are shown of launches that are all known. */
  public static <T> List<T> among(List<T> launches, Function<T, String> label) {
    ShownLaunches<T> shown = new ShownLaunches<>();
    launches.forEach(launch -> shown.offer(label.apply(launch), budget -> launch));
    return shown.list();
  }

  /**
   * Takes the next launch if there is room, or if a repeat can give way to it.
   *
   * @param keeper gets the launch's budget so far, which later launches can only lower
   */
  public Optional<T> offer(String label, Function<Budget, T> keeper) {
    offered++;
    boolean repeats = labels.contains(label);
    if (shown.size() == MOST && (repeats || !dropLastRepeat())) {
      return Optional.empty();
    }
    T launch = keeper.apply(new Budget(shown.size() + 1));
    labels.add(label);
    shown.add(new Shown<>(launch, repeats));
    return Optional.of(launch);
  }

  /** The launches, in order. */
  public List<T> list() {
    return shown.stream().map(Shown::launch).toList();
  }

  /** How many launches there were in all. */
  public long offered() {
    return offered;
  }

  private boolean dropLastRepeat() {
    for (int i = shown.size() - 1; i >= 0; i--) {
      if (shown.get(i).repeats()) {
        shown.remove(i);
        return true;
      }
    }
    return false;
  }
}
