package org.simt.bench.workload.program;

import static java.util.Objects.requireNonNull;

import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.ObjLongConsumer;
import org.simt.bench.workload.host.LaunchResult;

/**
 * Passes on the results of the chosen launches in the order in which they were made, although
 * streams end them in another. A launch that very many have overtaken comes when it ends.
 */
public final class InLaunchOrder implements Consumer<ProgramLaunch> {
  private static final int MOST_WAITING = 256;

  private final ObjLongConsumer<LaunchResult> results;
  private final TreeSet<Long> unfinished = new TreeSet<>();
  private final TreeMap<Long, LaunchResult> waiting = new TreeMap<>();

  /** Gives each result with its launch's number among all of the program's. */
  public InLaunchOrder(ObjLongConsumer<LaunchResult> results) {
    this.results = results;
  }

  @Override
  public void accept(ProgramLaunch launch) {
    if (launch.isChosen()) {
      long number = launch.call().number();
      unfinished.add(number);
      launch.onEnd(profile -> ended(number, launch.result(profile)));
    }
  }

  /** Passes on those that wait for a launch that never ended. */
  public void finish() {
    unfinished.clear();
    release();
  }

  private void ended(long number, LaunchResult result) {
    unfinished.remove(number);
    waiting.put(number, result);
    if (waiting.size() > MOST_WAITING) {
      unfinished.headSet(waiting.firstKey()).clear();
    }
    release();
  }

  private void release() {
    while (!waiting.isEmpty() && unfinished.lower(waiting.firstKey()) == null) {
      Map.Entry<Long, LaunchResult> next = requireNonNull(waiting.pollFirstEntry());
      results.accept(next.getValue(), next.getKey());
    }
  }
}
