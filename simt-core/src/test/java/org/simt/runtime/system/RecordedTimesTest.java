package org.simt.runtime.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.File;
import java.io.IOException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.simt.DeviceBytes;
import org.simt.Gpu;
import org.simt.Launch;
import org.simt.Stream;

/** What {@code reference/system/probe.cu} does, against what it measured on an H100. */
final class RecordedTimesTest {
  /** The largest recorded copy is repeated on this much memory, to keep the test small. */
  private static final int MOST_BYTES = 16 << 20;

  private final JsonNode recorded;
  private final Gpu gpu = Gpu.create();
  private final Stream stream = gpu.newStream();

  RecordedTimesTest() throws IOException {
    recorded = new ObjectMapper().readTree(new File("../reference/system/h100.json"));
  }

  @AfterEach
  void close() {
    gpu.close();
  }

  @Test
  void launchesTakeWhatTheyTakeOnHardware() {
    Launch empty = gpu.compile(Kernels.class, "nothing").grid(1).block(32);
    assertThat(microseconds(1, empty::launch))
        .isCloseTo(
            recorded.get("launchAndSynchronizeMicroseconds").asDouble(), withinPercentage(10));
    assertThat(microseconds(100, () -> stream.launch(empty)) / 100)
        .isCloseTo(recorded.get("queuedLaunchMicroseconds").asDouble(), withinPercentage(10));
  }

  @Test
  void copiesTakeWhatTheyTakeOnHardware() {
    assertThat(recorded.get("copyMicroseconds")).hasSize(5);
    for (JsonNode times : recorded.get("copyMicroseconds")) {
      int bytes = Math.min(MOST_BYTES, times.get("bytes").asInt());
      DeviceBytes device = gpu.bytes(bytes);
      DeviceBytes pinned = gpu.pinned().bytes(bytes);
      byte[] pageable = new byte[bytes];
      check(times, "pinnedToDevice", 10, () -> stream.copy(pinned, device));
      check(times, "deviceToPinned", 10, () -> stream.copy(device, pinned));
      check(times, "pageableToDevice", 20, () -> device.copyFrom(pageable));
      check(times, "deviceToPageable", 20, () -> device.copyTo(pageable));
      device.free();
      pinned.free();
    }
  }

  private void check(JsonNode times, String kind, int percent, Runnable copy) {
    int repeats = Math.max(1, times.get("bytes").asInt() / MOST_BYTES);
    assertThat(microseconds(repeats, copy))
        .as("%s of %s bytes", kind, times.get("bytes"))
        .isCloseTo(times.get(kind).asDouble(), withinPercentage(percent));
  }

  private double microseconds(int repeats, Runnable work) {
    double start = gpu.seconds();
    for (int i = 0; i < repeats; i++) {
      work.run();
    }
    gpu.synchronize();
    return 1e6 * (gpu.seconds() - start);
  }
}
