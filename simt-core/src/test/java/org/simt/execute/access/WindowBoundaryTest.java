package org.simt.execute.access;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.simt.memory.store.Allocation;
import org.simt.memory.store.DeviceMemory;

class WindowBoundaryTest {
  private static final int X_BYTES = 1 << 14;
  private static final String LOAD = "ld.global.u32 r1, [d0];";

  private final DeviceMemory memory = new DeviceMemory(1 << 20);
  private final Allocation x = memory.allocate("x", X_BYTES);
  private final StringBuilder printed = new StringBuilder();
  private final WindowBoundary boundary =
      new WindowBoundary(
          new DeviceRuntime(
              memory,
              new DeviceProperties(0, () -> 1, (attribute, gpu) -> Optional.empty()),
              bytes -> printed.append(new String(bytes, UTF_8))));
  private final LoggingSm first = new LoggingSm(boundary.newView(), memory, x);
  private final LoggingSm second = new LoggingSm(boundary.newView(), memory, x);

  @Test
  void anSmSeesItsOwnStoreAtOnceAndOtherSmsSeeItAfterTheBoundary() {
    first.run(0, "st.global.u32 [d0], 7;");
    assertThat(first.result(1, LOAD)).containsOnly(7);
    assertThat(second.result(2, LOAD)).containsOnly(0);
    assertThat(bytesOfX().getInt(0)).isZero();
    boundary.apply();
    assertThat(second.result(3, LOAD)).containsOnly(7);
  }

  @Test
  void anSmsOwnStoreHidesALaterOneOfAnotherOnlyUntilTheBoundary() {
    first.run(0, "st.global.u32 [d0], 1;");
    second.run(1, "st.global.u32 [d0], 2;");
    assertThat(first.result(2, LOAD)).containsOnly(1);
    boundary.apply();
    assertThat(first.result(3, "st.global.u32 [d0+4], 3; " + LOAD)).containsOnly(2);
  }

  @Test
  void atomicsTakeEffectByCycleThenBySmThenByIssue() {
    String ticket = "atom.global.add.u32 r1, [d1], 1;";
    int[] second5 = second.result(1005, ticket);
    int[] second7 = second.result(1007, ticket);
    int[] second7Again = second.result(1007, ticket);
    int[] first6 = first.result(1006, ticket);
    int[] first7 = first.result(1007, ticket);
    int[] first300 = first.result(1300, ticket);
    boundary.apply();
    assertThat(List.of(second5, first6, first7, second7, second7Again, first300))
        .map(tickets -> tickets[31])
        .containsExactly(0, 1, 2, 3, 4, 5);
  }

  @Test
  void oneLaneOfOneSmWinsACompareAndSwap() {
    int[] ofFirst = first.result(9, "add.u32 r2, r0, 100; atom.global.cas.b32 r1, [d0], 0, r2;");
    int[] ofSecond = second.result(8, "add.u32 r2, r0, 200; atom.global.cas.b32 r1, [d0], 0, r2;");
    assertThat(first.warp.deferredResults()).isOne();
    boundary.apply();
    assertThat(first.warp.deferredResults()).isZero();
    assertThat(ofSecond)
        .isEqualTo(IntStream.range(0, 32).map(lane -> lane == 0 ? 0 : 200).toArray());
    assertThat(ofFirst).containsOnly(200);
  }

  @Test
  void aLoadBehindAnAtomicWaitsForTheBoundaryAndSeesAllThatCameBeforeIt() {
    first.run(0, "red.global.add.u32 [d0], 1;");
    second.run(1, "red.global.add.u32 [d0], 10;");
    int[] loaded = first.result(2, LOAD);
    second.run(3, "red.global.add.u32 [d0], 100;");
    assertThat(first.bypassedL1).isTrue();
    boundary.apply();
    assertThat(loaded).containsOnly(32 * 11);
    assertThat(first.result(4, "st.global.u32 [d0+4], 1; " + LOAD)).containsOnly(32 * 111);
    assertThat(first.bypassedL1).isFalse();
  }

  @ParameterizedTest
  @CsvSource({"d0+28, 0", "d0+32, 1", "d0+60, 1", "d0+64, 0", "d0+160, 0", "d1, 1"})
  void onlyLoadsOfTheAtomicsOwnSectorWaitForIt(String address, int deferred) {
    first.run(0, "red.global.add.u32 [d0+36], 1; ld.global.u32 r1, [" + address + "];");
    assertThat(first.warp.deferredResults()).isEqualTo(deferred);
  }

  @Test
  void aWaitingLoadRepeatsNoAtomicOfAnEarlierWindow() {
    String add = "red.global.add.u32 [d0], 1; ";
    first.run(0, add + add);
    boundary.apply();
    first.run(1, add + LOAD);
    boundary.apply();
    assertThat(bytesOfX().getInt(0)).isEqualTo(3 * 32);
  }

  @Test
  void aVectorLoadTakesEachWordFromTheSmsOwnLineOrElseFromMemory() {
    second.run(0, "st.global.u32 [d0+132], 2;");
    boundary.apply();
    first.run(1, "st.global.u32 [d0+4], 1;");
    String load = "mad.wide.u32 d2, r0, 128, d0; ld.global.v2.u32 {r1, r2}, [d2]; not.b32 r3, r2;";
    assertThat(first.result(2, load)).startsWith(~1, ~2, ~0);
  }

  @Test
  void anAsynchronousCopyCannotWaitAndReadsItsOwnSmsAtomic() {
    String copy =
        ".shared .b32 word; red.global.add.u32 [d0], 1; cp.async.ca.shared.global [word], [d0], 4; ld.shared.u32 r1, [word];";
    assertThat(first.result(0, copy)).containsOnly(32);
  }

  @Test
  void aSharedAtomicHasItsResultAtOnce() {
    assertThat(first.result(0, ".shared .b32 word; atom.shared.add.u32 r1, [word], 1;"))
        .isEqualTo(IntStream.range(0, 32).toArray());
  }

  @Test
  void smsThatWriteDifferentBytesOfOneWordLoseNone() {
    first.run(0, "st.global.u8 [d0+1], 0x11;");
    second.run(0, "st.global.u16 [d0+2], 0x3322;");
    assertThat(first.result(1, LOAD)).containsOnly(0x00001100);
    assertThat(second.result(1, LOAD)).containsOnly(0x33220000);
    boundary.apply();
    assertThat(bytesOfX().getInt(0)).isEqualTo(0x33221100);
  }

  @Test
  void aStoreWhoseLanesGoToTwoAllocationsIsSeenInBoth() {
    long y = memory.allocate("y", 4).address();
    first.run(0, "setp.eq.u32 p0, r0, 31; selp.u64 d2, " + y + ", d0, p0; st.global.u32 [d2], 7;");
    assertThat(first.result(1, LOAD)).containsOnly(7);
    assertThat(first.result(1, "mov.u64 d2, " + y + "; ld.global.u32 r1, [d2];")).containsOnly(7);
  }

  @Test
  void printfHoldsItsWarpAndPrintsAtTheBoundaryInOrderOfCycle() {
    String print =
        ".global .b8 text[2] = {%d, 0}; mov.u64 d2, text; setp.eq.u32 p0, r0, 0; @p0 call (r1), vprintf, (d2, 0);";
    first.run(2, print.formatted((int) 'b'));
    second.run(1, print.formatted((int) 'a'));
    assertThat(first.held).isTrue();
    assertThat(printed).isEmpty();
    boundary.apply();
    assertThat(printed).hasToString("ab");
    assertThat(boundary.takeChanged()).isTrue();
  }

  /** This is how a warp that spins is told from one that works. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          st.global.v2.u32 [d0], {0, 0};                           | false
          st.global.v2.u32 [d0], {0, 1};                           | true
          st.global.u32 [d1], r0;                                  | true
          st.global.u8 [d0], 0x100;                                | false
          atom.global.cas.b32 r1, [d0], 1, 2;                      | false
          atom.global.cas.b32 r1, [d0], 0, 2;                      | true
          .shared .b32 word; red.shared.or.b32 [word], 0;          | false
          .shared .b32 word; red.shared.or.b32 [word], r0;         | true
          """)
  void onlyANewValueIsAChange(String statements, boolean changes) {
    first.run(0, statements);
    boundary.apply();
    assertThat(boundary.takeChanged()).isEqualTo(changes);
    assertThat(boundary.takeChanged()).isFalse();
  }

  @Test
  void storingWhatTheSmHasJustStoredIsNoChange() {
    first.run(0, "st.global.u32 [d0], 7;");
    assertThat(boundary.takeChanged()).isTrue();
    first.run(1, "st.global.u32 [d0], 7;");
    assertThat(boundary.takeChanged()).isFalse();
  }

  /** Lane n stores the low bytes of {@code value + n} at {@code offset + n * stride}. */
  private record Store(int cycle, int sm, int bytes, int offset, int stride, int value) {
    String address() {
      return "mad.wide.u32 d2, r0, " + stride + ", d0; add.u64 d2, d2, " + offset + "; ";
    }

    void applyTo(byte[] memory) {
      for (int i = 0; i < 32 * bytes; i++) {
        int lane = i / bytes;
        memory[offset + lane * stride + i % bytes] = (byte) ((value + lane) >> (8 * (i % bytes)));
      }
    }
  }

  @Test
  void eachSmActsOnACopyOfMemoryAndTheBoundaryMergesTheirStores() {
    SplittableRandom random = new SplittableRandom(1);
    byte[] merged = new byte[X_BYTES];
    int[] clocks = {0, 0};
    for (int window = 0; window < 6; window++) {
      byte[][] copies = {merged.clone(), merged.clone()};
      List<Store> stores = new ArrayList<>();
      Arrays.fill(clocks, 100 * window);
      for (int step = 0; step < 4 + 6 * window; step++) {
        int sm = random.nextInt(2);
        LoggingSm running = sm == 0 ? first : second;
        clocks[sm] += random.nextInt(3);
        Store store = randomStore(random, clocks[sm], sm, 1 << random.nextInt(3));
        running.run(
            store.cycle,
            store.address()
                + "add.u32 r1, r0, %s; st.global.u%s [d2], r1;"
                    .formatted(store.value, 8 * store.bytes));
        store.applyTo(copies[sm]);
        stores.add(store);

        Store load = randomStore(random, clocks[sm], sm, 4);
        ByteBuffer copy = ByteBuffer.wrap(copies[sm]).order(ByteOrder.LITTLE_ENDIAN);
        assertThat(running.result(load.cycle, load.address() + "ld.global.u32 r1, [d2];"))
            .isEqualTo(
                IntStream.range(0, 32)
                    .map(n -> copy.getInt(load.offset + n * load.stride))
                    .toArray());
      }
      stores.sort(Comparator.comparingInt(Store::cycle).thenComparingInt(Store::sm));
      stores.forEach(store -> store.applyTo(merged));
      boundary.apply();
      assertThat(bytesOfX().array()).isEqualTo(merged);
    }
  }

  private static Store randomStore(SplittableRandom random, int cycle, int sm, int bytes) {
    int stride = bytes * new int[] {1, 1, 3, 33}[random.nextInt(4)];
    return new Store(
        cycle, sm, bytes, bytes * random.nextInt(512 / bytes), stride, random.nextInt());
  }

  private ByteBuffer bytesOfX() {
    ByteBuffer bytes = ByteBuffer.allocate(X_BYTES);
    x.read(0, bytes);
    return bytes.order(ByteOrder.LITTLE_ENDIAN);
  }
}
