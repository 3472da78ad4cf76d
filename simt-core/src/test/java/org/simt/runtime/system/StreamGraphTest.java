package org.simt.runtime.system;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.simt.Allocator;
import org.simt.DeviceInts;
import org.simt.Event;
import org.simt.Gpu;
import org.simt.Launch;
import org.simt.Machine;
import org.simt.Operation;
import org.simt.Stream;
import org.simt.config.GpuConfig;

/** Random programs of launches and copies, in which only events keep conflicting steps apart. */
final class StreamGraphTest {
  private static final int STEPS = 24;
  private static final int ARRAYS = 10;
  private static final int LENGTH = 96;

  /** What was queued, and the steps that the rules put directly before it. */
  private record Step(int stream, int from, int to, Event done, BitSet after) {}

  private final List<Step> steps = new ArrayList<>();
  private final List<Stream> streams = new ArrayList<>();
  private final List<Launch> mixes = new ArrayList<>();
  private final List<DeviceInts> arrays = new ArrayList<>();
  private final int[][] serial = new int[ARRAYS][];

  @Property(tries = 25, seed = "7", shrinking = ShrinkingMode.OFF)
  void nothingStartsEarlyAndResultsAreThoseOfASerialRun(@ForAll long seed) {
    Random random = new Random(seed);
    GpuConfig config =
        GpuConfig.tiny()
            .with("host.submitUs", random.nextInt(3) * 0.5)
            .with("link.copyEngines", 1 + random.nextInt(3))
            .with("peer.gbps", random.nextInt(2) * 100);
    try (Machine machine = Machine.create(config, 1 + random.nextInt(3))) {
      prepare(machine, random);
      double start = machine.seconds();
      for (int step = 0; step < STEPS; step++) {
        queue(step, random);
      }

      Map<String, List<Operation>> byStream =
          machine.timeline().since(start).operations().stream()
              .collect(Collectors.groupingBy(Operation::stream));
      List<Operation> ran = new ArrayList<>();
      for (Step step : steps) {
        Operation operation = byStream.getOrDefault("s" + step.stream, List.of()).remove(0);
        step.after.stream()
            .forEach(
                earlier ->
                    assertThat(operation.startSeconds())
                        .isGreaterThanOrEqualTo(ran.get(earlier).endSeconds()));
        assertThat(step.done.seconds()).isEqualTo(operation.endSeconds());
        ran.add(operation);
      }
      for (int i = 0; i < ARRAYS; i++) {
        assertThat(arrays.get(i).toArray()).isEqualTo(serial[i]);
      }
    }
  }

  private void prepare(Machine machine, Random random) {
    List.of(steps, streams, mixes, arrays).forEach(List::clear);
    List<Gpu> gpus = machine.gpus();
    for (int i = 2 + random.nextInt(4); i > 0; i--) {
      Gpu gpu = gpus.get(i % gpus.size());
      streams.add(gpu.newStream("s" + streams.size()));
      mixes.add(gpu.compile(Kernels.class, "mix").grid(3).block(32));
    }
    for (int i = 0; i < ARRAYS; i++) {
      Gpu gpu = gpus.get(random.nextInt(gpus.size()));
      Allocator memory = List.of(gpu, gpu, gpu.pinned(), gpu.unified()).get(random.nextInt(4));
      serial[i] = random.ints(LENGTH).toArray();
      arrays.add(memory.copyOf(serial[i]));
    }
  }

  private void queue(int number, Random random) {
    int index = random.nextInt(streams.size());
    Stream stream = streams.get(index);
    int from = random.nextInt(ARRAYS);
    int to = (from + 1 + random.nextInt(ARRAYS - 1)) % ARRAYS;
    BitSet after = new BitSet();
    for (int i = 0; i < number; i++) {
      Step earlier = steps.get(i);
      if (earlier.stream == index) {
        after.set(i);
      } else if (earlier.to == from || earlier.to == to || earlier.from == to) {
        after.set(i);
        if (random.nextInt(12) == 0) {
          earlier.done.synchronize();
        } else {
          stream.waitFor(earlier.done);
        }
      }
    }
    int choice = random.nextInt(6);
    if (choice < 2) {
      stream.copy(arrays.get(from), arrays.get(to));
      serial[to] = serial[from].clone();
    } else {
      Launch mix = choice == 2 ? mixes.get(index).functional() : mixes.get(index);
      stream.launch(mix, arrays.get(from), arrays.get(to), number);
      Arrays.setAll(serial[to], i -> 31 * serial[to][i] + serial[from][i] + number);
    }
    steps.add(new Step(index, from, to, stream.record(), after));
  }
}
