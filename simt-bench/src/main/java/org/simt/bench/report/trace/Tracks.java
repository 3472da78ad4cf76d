package org.simt.bench.report.trace;

import static org.simt.bench.io.text.Numbers.count;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.simt.Operation;
import org.simt.bench.report.watch.Budget;

/** The slices of a run, by where they belong. */
final class Tracks {
  private record Sm(int gpu, int number) {}

  private static final Comparator<Sm> IN_ORDER =
      Comparator.comparingInt(Sm::gpu).thenComparingInt(Sm::number);

  private final boolean severalGpus;
  private final Map<String, List<Slice>> streams = new LinkedHashMap<>();
  private final List<Slice> notes = new ArrayList<>();
  private final SortedMap<Sm, SortedMap<Integer, List<Slice>>> statesBySmAndSlot =
      new TreeMap<>(IN_ORDER);
  private final SortedMap<Sm, List<Slice>> blocksBySm = new TreeMap<>(IN_ORDER);

  Tracks(boolean severalGpus) {
    this.severalGpus = severalGpus;
  }

  void add(Operation operation) {
    Map<String, Long> details = new TreeMap<>();
    details.put("bytes", operation.bytes());
    details.put("pageFaults", operation.pageFaults());
    details.values().removeIf(count -> count == 0);
    String kind = operation.kind().label();
    boolean isKernel = operation.kind() == Operation.Kind.KERNEL;
    String name = isKernel ? operation.label() : kind + " " + operation.label();
    append(
        streams, operation.stream() + of(operation.gpu()), during(operation, kind, name, details));
  }

  void add(LaunchTrace launch, Operation ran, Budget budget) {
    launch.forEachBlock(
        ran, budget, (block, sm) -> append(blocksBySm, new Sm(ran.gpu(), sm), block));
    SortedMap<Integer, List<Slice>> slots =
        statesBySmAndSlot.computeIfAbsent(
            new Sm(ran.gpu(), launch.watchedSm()), sm -> new TreeMap<>());
    launch.forEachState(ran, budget, (state, slot) -> append(slots, slot, state));
    for (String note : launch.leftOut(budget)) {
      notes.add(during(ran, "note", ran.label() + ": " + note, Map.of()));
    }
  }

  /** Says what was left out of the whole run. */
  void noteAtStart(String note) {
    long start =
        streams.values().stream()
            .flatMap(List::stream)
            .mapToLong(Slice::startNanos)
            .min()
            .orElse(0);
    notes.add(new Slice("note", note, start, start, Map.of()));
  }

  /** A line for each note. */
  String leftOut() {
    return notes.stream().map(Slice::name).collect(Collectors.joining("\n"));
  }

  TraceFile file() {
    TraceFile file = new TraceFile();
    streams.forEach((stream, slices) -> file.addLanes("Streams", stream, slices));
    file.addLanes("Streams", "left out", notes);
    statesBySmAndSlot.forEach(
        (sm, slots) ->
            slots.forEach(
                (slot, states) -> file.addClipped("Warps of " + name(sm), "slot " + slot, states)));
    blocksBySm.forEach((sm, blocks) -> file.addLanes(name(sm), "blocks", blocks));
    return file;
  }

  private String name(Sm sm) {
    return "SM " + sm.number() + of(sm.gpu());
  }

  private String of(int gpu) {
    return severalGpus ? " of GPU " + gpu : "";
  }

  private static Slice during(
      Operation operation, String category, String name, Map<String, ?> details) {
    long start = Slice.nanos(operation.startSeconds());
    return new Slice(category, name, start, Slice.nanos(operation.endSeconds()), details);
  }

  private static <K> void append(Map<K, List<Slice>> tracks, K key, Slice slice) {
    tracks.computeIfAbsent(key, unused -> new ArrayList<>()).add(slice);
  }
}
