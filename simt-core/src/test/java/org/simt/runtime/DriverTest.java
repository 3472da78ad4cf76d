package org.simt.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.simt.config.GpuConfig;
import org.simt.diagnostic.Finding;
import org.simt.diagnostic.InvalidInputException;
import org.simt.diagnostic.KernelFaultException;
import org.simt.profile.Profile;
import org.simt.runtime.launch.LaunchOptions;
import org.simt.runtime.launch.LaunchShape;
import org.simt.runtime.launch.LoadedModule;
import org.simt.runtime.system.Entry;
import org.simt.runtime.system.KernelTask;
import org.simt.runtime.system.Marker;

/** The driver as a client uses it that has only addresses and bytes. */
final class DriverTest {
  /** Each thread sets its word of {@code data} to {@code 10 * word + digit}. */
  private static final String PTX =
      """
      .version 8.0
      .target sm_80
      .address_size 64
      .global .align 4 .u32 table[4] = {1, 2, 3, 4};
      .visible .entry append(.param .u64 data, .param .u32 digit) {
        .reg .b32 %r<4>;
        .reg .b64 %rd<3>;
        ld.param.u64 %rd0, [data];
        ld.param.u32 %r0, [digit];
        mov.u32 %r1, %tid.x;
        mul.wide.u32 %rd1, %r1, 4;
        add.u64 %rd2, %rd0, %rd1;
        ld.global.u32 %r2, [%rd2];
        mad.lo.u32 %r3, %r2, 10, %r0;
        st.global.u32 [%rd2], %r3;
        ret;
      }
      """;

  private static final int WORDS = 4;
  private static final int BYTES = WORDS * Integer.BYTES;
  private static final LaunchOptions TIMED = LaunchOptions.DEFAULT;

  private final Driver driver = new Driver(GpuConfig.tiny(), 2);
  private final Context gpu = driver.contexts().get(0);
  private final LoadedModule module = gpu.load("append.ptx", PTX);
  private final LaunchShape append =
      LaunchShape.of(module.kernel("append"), 1, 1, 1).withBlock(WORDS, 1, 1);

  @Test
  void aKernelReadsAndWritesTheBytesAtAnAddress() {
    long data = upload(1, 2, 3, 4);
    Profile profile = gpu.launch(append, TIMED, parameters(data, 7)).profile();
    assertThat(download(data)).containsExactly(17, 27, 37, 47);
    assertThat(profile.label()).isEqualTo("append");
    assertThat(profile.cycles()).isPositive();
    assertThat(gpu.history())
        .extracting(Entry::kind)
        .containsExactly(Entry.Kind.UPLOAD, Entry.Kind.KERNEL, Entry.Kind.DOWNLOAD);
  }

  @Test
  void anAddressMayPointIntoAnAllocation() {
    long data = upload(1, 2, 3, 4);
    driver.at(data + 4, 8).fill(new byte[] {9, 0, 0, 0});
    driver.at(data + 12, 4).clear();
    assertThat(download(data)).containsExactly(1, 9, 9, 0);
  }

  @Test
  void aGlobalVariableHasAnAddressLikeAnyOther() {
    long table = gpu.symbol(module, "table").address();
    gpu.launch(append, TIMED.asFunctional(), parameters(table, 0));
    assertThat(download(table)).containsExactly(10, 20, 30, 40);
    assertThatThrownBy(() -> driver.free(table)).hasMessageContaining("cannot be freed");
  }

  @Test
  void aStreamRunsInOrderWithTheParametersAsTheyWereWhenQueued() {
    long data = upload(1, 2, 3, 4);
    long copy = upload(0, 0, 0, 0);
    WorkQueue stream = gpu.newStream("s");
    byte[] parameters = parameters(data, 5);
    stream.launch(append, TIMED, parameters);
    stream.copy(driver.at(data, BYTES), driver.at(copy, BYTES));
    parameters[Long.BYTES] = 6;
    stream.launch(append, TIMED, parameters);
    assertThat(download(copy)).containsExactly(15, 25, 35, 45);
    assertThat(download(data)).containsExactly(156, 256, 356, 456);
  }

  @Test
  void anEventHoldsBackAStreamOfAnotherGpu() {
    long data = upload(1, 2, 3, 4);
    Context peer = driver.contexts().get(1);
    Region copy = peer.allocate(Placement.DEVICE, BYTES);
    WorkQueue producer = gpu.newStream("producer");
    WorkQueue consumer = peer.newStream("consumer");
    for (int digit = 1; digit <= 3; digit++) {
      producer.launch(append, TIMED, parameters(data, digit));
    }
    Marker produced = producer.record();
    consumer.waitFor(produced);
    consumer.copy(driver.at(data, BYTES), copy);
    assertThat(consumer.record().secondsSince(produced)).isPositive();
    assertThat(download(copy.address())).containsExactly(1123, 2123, 3123, 4123);
  }

  @Test
  void theFirstWaitThrowsAFaultAndTheGpuGoesOn() {
    long stale = upload(1, 2, 3, 4);
    driver.free(stale);
    KernelTask launch = gpu.newStream("s").launch(append, TIMED, parameters(stale, 1));
    assertThatThrownBy(gpu::synchronize)
        .isInstanceOf(KernelFaultException.class)
        .hasMessageContaining("append.ptx:13");
    assertThat(launch.tryProfile().isPartial()).isTrue();

    long data = upload(1, 2, 3, 4);
    gpu.launch(append, TIMED, parameters(data, 1));
    assertThat(download(data)).containsExactly(11, 21, 31, 41);
  }

  @Test
  void theCheckerFindsACopyThatRacesWithALaunch() {
    long data = upload(1, 2, 3, 4);
    Region pinned = gpu.allocate(Placement.PINNED, BYTES);
    KernelTask launch = gpu.newStream("a").launch(append, TIMED.asChecked(), parameters(data, 1));
    gpu.newStream("b").copy(driver.at(data, BYTES), pinned);
    assertThat(launch.profile().findings())
        .extracting(Finding::kind)
        .containsExactly(Finding.Kind.RACE);
  }

  @Test
  void onlyTheStartOfALiveAllocationCanBeFreed() {
    long available = gpu.availableBytes();
    long data = upload(1, 2, 3, 4);
    assertThatThrownBy(() -> driver.free(data + 4)).hasMessageContaining("byte 4 of array 1");
    driver.free(data);
    assertThat(gpu.availableBytes()).isEqualTo(available);
    assertThatThrownBy(() -> driver.free(data)).hasMessageStartingWith("no allocation holds");
  }

  @Test
  void bytesOutsideEveryAllocationAreRefused() {
    long data = upload(1, 2, 3, 4);
    for (long address : List.of(0L, -1L, Long.MIN_VALUE, Long.MAX_VALUE, data - 1, data + 1)) {
      assertThatThrownBy(() -> driver.at(address, BYTES)).isInstanceOf(InvalidInputException.class);
    }
    for (long bytes : List.of(-1L, BYTES + 1L, Long.MAX_VALUE)) {
      assertThatThrownBy(() -> driver.at(data, bytes)).isInstanceOf(InvalidInputException.class);
    }
  }

  @Test
  void aLaunchNeedsTheKernelsOwnGpuAndAllItsParameterBytes() {
    assertThatThrownBy(() -> gpu.launch(append, TIMED, new byte[8]))
        .hasMessage("append takes 12 bytes of parameters, not 8");
    assertThatThrownBy(() -> driver.contexts().get(1).launch(append, TIMED, new byte[12]))
        .hasMessageStartingWith("append is loaded on another GPU");
  }

  @Test
  void aProgramKeepsAShortHistoryUnlessItAsksForMore() {
    ProgramRig rig = new ProgramRig();
    Region data = rig.upload(0);
    for (int i = 0; i < 10_001; i++) {
      data.clear();
    }
    assertThat(rig.driver.history()).hasSize(10_000).allMatch(e -> e.kind() == Entry.Kind.FILL);
    rig.driver.keepHistory(20_000);
    data.clear();
    assertThat(rig.driver.history()).hasSize(10_001);
  }

  @Test
  void aListenerHasAnUncheckedLaunchsProfileBeforeTheHostWaits() {
    List<String> heard = new ArrayList<>();
    WorkQueue stream = gpu.newStream("s");
    byte[] parameters = parameters(upload(1, 2, 3, 4), 7);
    for (int i = 0; i < 2; i++) {
      stream
          .launch(append, TIMED, parameters)
          .listen(
              new KernelTask.Listener() {
                @Override
                public void starting() {
                  heard.add("starting");
                }

                @Override
                public void ended(Profile profile) {
                  heard.add("ended");
                }

                @Override
                public void settled(Profile profile) {
                  heard.add("settled");
                }
              });
    }
    stream.synchronize();
    assertThat(heard)
        .containsExactly("starting", "ended", "settled", "starting", "ended", "settled");
  }

  private long upload(int... words) {
    ByteBuffer bytes = littleEndian(BYTES);
    bytes.asIntBuffer().put(words);
    long address = gpu.allocate(Placement.DEVICE, BYTES).address();
    driver.at(address, BYTES).write(bytes);
    return address;
  }

  private int[] download(long address) {
    ByteBuffer bytes = littleEndian(BYTES);
    driver.at(address, BYTES).read(bytes);
    int[] words = new int[WORDS];
    bytes.flip().asIntBuffer().get(words);
    return words;
  }

  private static byte[] parameters(long data, int digit) {
    return littleEndian(Long.BYTES + Integer.BYTES).putLong(data).putInt(digit).array();
  }

  private static ByteBuffer littleEndian(int bytes) {
    return ByteBuffer.allocate(bytes).order(ByteOrder.LITTLE_ENDIAN);
  }
}
