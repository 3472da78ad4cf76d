package org.simt.source.java;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.simt.DeviceDoubles;
import org.simt.DeviceFloats;
import org.simt.DeviceInts;
import org.simt.DeviceLongs;
import org.simt.Gpu;
import org.simt.Launch;
import org.simt.Simt;
import org.simt.config.GpuConfig;

/** What a Java kernel can ask of the GPU. */
final class SimtTest {
  private final Gpu gpu = Gpu.create(GpuConfig.tiny());

  @AfterEach
  void close() {
    gpu.close();
  }

  @Test
  void outsideAKernelSimtSaysSo() {
    assertThatIllegalStateException()
        .isThrownBy(Simt::globalIdX)
        .withMessageContainingAll("only inside a kernel", "gpu.compile");
  }

  static void ids(int[] out) {
    int width = Simt.gridDimX() * Simt.blockDimX();
    int height = Simt.gridDimY() * Simt.blockDimY();
    int cell = (Simt.globalIdZ() * height + Simt.globalIdY()) * width + Simt.globalIdX();
    out[cell] = Simt.warpId() * Simt.WARP_SIZE + Simt.laneId() + 1000 * Simt.gridDimZ();
  }

  @Test
  void threadsAreNumberedAlongXFirst() {
    DeviceInts out = gpu.ints(10 * 9 * 8);
    gpu.compile(SimtTest.class, "ids").grid(2, 3, 2).block(5, 3, 4).launch(out);
    int[] expected = new int[10 * 9 * 8];
    Arrays.setAll(expected, i -> 2000 + i % 5 + 5 * (i / 10 % 3) + 15 * (i / 90 % 4));
    assertThat(out.toArray()).isEqualTo(expected);
  }

  static void transposeAndReverse(int[] data) {
    int[][] tile = Simt.sharedInts(8, 9);
    long[] line = Simt.dynamicSharedLongs();
    int t = Simt.threadIdX();
    tile[t / 8][t % 8] = data[t];
    Simt.syncThreads();
    line[line.length - 1 - t] = tile[t % 8][t / 8];
    Simt.syncThreads();
    data[t] = (int) line[t];
  }

  @Test
  void aBlockSharesArraysAcrossABarrier() {
    DeviceInts data = gpu.copyOf(IntStream.range(0, 64).toArray());
    Launch checked = block("transposeAndReverse", 64).dynamicSharedBytes(64 * Long.BYTES).checked();
    assertThat(checked.launch(data).findings()).isEmpty();
    assertThat(data.toArray())
        .isEqualTo(IntStream.range(0, 64).map(t -> (63 - t) % 8 * 8 + (63 - t) / 8).toArray());
  }

  static void narrowArrays(int[] out) {
    boolean[] flags = Simt.sharedBooleans(2);
    char[] chars = Simt.sharedChars(2);
    short[] shorts = Simt.sharedShorts(2);
    int t = Simt.threadIdX();
    flags[t] = t == 1;
    chars[t] = (char) -t;
    shorts[t] = (short) -t;
    Simt.syncThreads();
    out[t] = flags[1 - t] ? chars[1 - t] + 2 * shorts[1 - t] : 7;
    out[2 + t] = t == 0 ? Simt.dynamicSharedInts().length : Simt.dynamicSharedDoubles().length;
  }

  @Test
  void sharedArraysKeepTheWidthAndSignOfTheirType() {
    DeviceInts out = gpu.ints(4);
    assertThat(block("narrowArrays", 2).dynamicSharedBytes(64).checked().launch(out).findings())
        .isEmpty();
    assertThat(out.toArray()).containsExactly(0xffff - 2, 7, 16, 8);
  }

  static void votes(int[] out) {
    int t = Simt.threadIdX();
    int count = Simt.syncThreadsCount(t % 3 == 0);
    int block = (Simt.syncThreadsAnd(t < 39) ? 1 : 0) + (Simt.syncThreadsOr(t == 39) ? 2 : 0);
    int warp = (Simt.all(t < 32) ? 1 : 0) + (Simt.any(t == 39) ? 2 : 0);
    int even = Simt.ballot(t % 2 == 0);
    if (t < 4) {
      int mask = Simt.activeMask();
      int some = Simt.ballot(mask, t != 1);
      Simt.syncWarp(mask);
      out[t] = t == 0 ? count : t == 1 ? block * 10 + warp : t == 2 ? even : some;
    }
  }

  @Test
  void votesCountTheLanesThatTakePart() {
    DeviceInts out = gpu.ints(4);
    block("votes", 40).launch(out);
    assertThat(out.toArray()).containsExactly(14, 21, 0x5555_5555, 0b1101);
  }

  static void shuffles(int[] ints, long[] longs, float[] floats, double[] doubles) {
    int t = Simt.laneId();
    ints[t] = Simt.shuffle(t * 3, t + 5);
    longs[t] = Simt.shuffleUp(-1L - ((long) t << 40), 2);
    floats[t] = Simt.shuffleDown(t + 0.5f, 3);
    doubles[t] = Simt.shuffleXor(t / 3.0, 9);
  }

  @Test
  void shufflesMoveValuesOfEveryWidth() {
    DeviceInts ints = gpu.ints(32);
    DeviceLongs longs = gpu.longs(32);
    DeviceFloats floats = gpu.floats(32);
    DeviceDoubles doubles = gpu.doubles(32);
    block("shuffles", 32).launch(ints, longs, floats, doubles);
    for (int t = 0; t < 32; t++) {
      assertThat(ints.toArray()[t]).isEqualTo((t + 5) % 32 * 3);
      assertThat(longs.toArray()[t]).isEqualTo(-1L - ((long) (t < 2 ? t : t - 2) << 40));
      assertThat(floats.toArray()[t]).isEqualTo((t > 28 ? t : t + 3) + 0.5f);
      assertThat(doubles.toArray()[t]).isEqualTo((t ^ 9) / 3.0);
    }
  }

  static void atomics(int[] ints, long[] longs, float[] floats) {
    int[] tickets = Simt.sharedInts(1);
    int t = Simt.threadIdX();
    if (t == 0) {
      tickets[0] = 0;
    }
    Simt.syncThreads();
    Simt.atomicAdd(ints, 0, Simt.atomicAdd(tickets, 0, 1));
    Simt.atomicMin(ints, 1, -t);
    Simt.atomicXor(ints, 2, t + 1);
    Simt.atomicMax(longs, 0, (long) t << 33);
    Simt.atomicOr(longs, 1, 1L << t);
    Simt.atomicAdd(floats, 0, 0.5f);
  }

  @Test
  void atomicsLoseNoUpdate() {
    DeviceInts ints = gpu.ints(3);
    DeviceLongs longs = gpu.longs(2);
    DeviceFloats floats = gpu.floats(1);
    block("atomics", 64).launch(ints, longs, floats);
    assertThat(ints.toArray()).containsExactly(63 * 64 / 2, -63, 64);
    assertThat(longs.toArray()).containsExactly(63L << 33, -1);
    assertThat(floats.toArray()).containsExactly(32);
  }

  static void locked(int[] lock, int[] count) {
    while (Simt.atomicCompareAndSwap(lock, 0, 0, 1) != 0) {}
    Simt.threadFence();
    Simt.storeVolatile(count, 0, Simt.loadVolatile(count, 0) + 1);
    Simt.threadFence();
    Simt.atomicExchange(lock, 0, 0);
  }

  @Test
  void aSpinLockLetsOneThreadInAtATime() {
    DeviceInts count = gpu.ints(1);
    gpu.compile(SimtTest.class, "locked").grid(2).block(5).launch(gpu.ints(1), count);
    assertThat(count.toArray()).containsExactly(10);
  }

  static void fast(float x, float[] out) {
    out[0] = Simt.fastSin(x);
    out[1] = Simt.fastExp(x);
    out[2] = Simt.fastLog(x);
    out[3] = Simt.fastPow(x, 2.5f);
    out[4] = Simt.fastRsqrt(x);
    out[5] = Simt.fastDivide(2, x);
  }

  @Test
  void fastIntrinsicsAreClose() {
    DeviceFloats out = gpu.floats(6);
    block("fast", 1).launch(1.5f, out);
    double x = 1.5;
    double[] exact = {
      Math.sin(x), Math.exp(x), Math.log(x), Math.pow(x, 2.5), 1 / Math.sqrt(x), 2 / x
    };
    for (int i = 0; i < exact.length; i++) {
      assertThat((double) out.toArray()[i]).isCloseTo(exact[i], withinPercentage(1e-4));
    }
  }

  static void print(long big, float real, boolean flag, char letter) {
    int t = Simt.threadIdX();
    Simt.printf("%d: %d %.2f %b %c %s 100%%%n", t, big + t, real, flag, letter, "größe");
  }

  @Test
  void printfTakesEachArgumentByItsJavaType() {
    block("print", 2).launch(1L << 40, 0.25f, true, 'x');
    assertThat(gpu.takeOutput())
        .isEqualTo(
            "0: 1099511627776 0.25 true x größe 100%\n1: 1099511627777 0.25 true x größe 100%\n");
  }

  private Launch block(String kernel, int threads) {
    return gpu.compile(SimtTest.class, kernel).grid(1).block(threads);
  }
}
