package org.simt.memory.store;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class AddressReuseTest {
  private static final long GIB = 1L << 30;
  private static final long FIRST = (1L << 45) + (1L << 33);

  private final DeviceMemory memory = DeviceMemory.forProgram(1L << 40);

  @Test
  void aTerabyteFreedAsItGoesStaysInTheRingAndEachAddressRestsForALap() {
    Allocation kept = memory.allocate("kept", 100);
    List<Long> addresses = new ArrayList<>();
    for (int i = 0; i < 1024; i++) {
      Allocation each = memory.allocate("x" + i, GIB);
      assertThat(each.address()).isBetween(kept.address() + (512 << 10), FIRST + 126 * GIB);
      assertThat(addresses.subList(Math.max(0, i - 60), i)).doesNotContain(each.address());
      addresses.add(each.address());
      memory.free(each);
      assertThat(memory.nearest(each.address())).isSameAs(each);
    }
    assertThat(memory.find(FIRST, 100)).isSameAs(kept);
  }

  @Test
  void theRingGrowsForWhatIsLiveAndGapsAreKept() {
    Random random = new Random(1);
    List<Allocation> live = new ArrayList<>();
    for (int i = 0; i < 2000; i++) {
      live.add(memory.allocate("x", 1 + random.nextLong(1L << (10 + random.nextInt(25)))));
      if (live.size() > 100) {
        memory.free(live.remove(random.nextInt(live.size())));
      }
      long free = FIRST;
      for (Allocation each : memory.allocations()) {
        if (each.address() < free || memory.find(each.address(), each.sizeBytes()) != each) {
          throw new AssertionError(each + " overlaps another at step " + i);
        }
        free = each.address() + 2 * each.sizeBytes();
      }
    }
    assertThat(memory.allocate("large", 200 * GIB).address()).isLessThan(FIRST + 512 * GIB);
  }

  @Test
  void anOverrunIsNotBlamedOnWhatLayThereALapAgo() {
    memory.free(memory.allocate("first", 4));
    memory.free(memory.allocate("second", 4));
    memory.free(memory.allocate("the rest", 64 * GIB - (600 << 10)));
    Allocation x = memory.allocate("x", 512 << 10);
    assertThat(x.address()).isEqualTo(FIRST);
    assertThat(memory.nearest(x.address() + x.sizeBytes())).isSameAs(x);
  }
}
