package org.simt.source.java;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.simt.DeviceDoubles;
import org.simt.DeviceFloats;
import org.simt.DeviceInts;
import org.simt.DeviceLongs;
import org.simt.Gpu;
import org.simt.Kernel;
import org.simt.Simt;
import org.simt.config.GpuConfig;
import org.simt.profile.Profile;

/** What a kernel can say in Java, beyond the statements of {@link RandomKernelsTest}. */
final class LanguageTest {
  private static final int THREADS = 40;
  private static final int[][] TABLE = {{2, 3, 5}, {7, 11, 13}};
  private static final int COMPUTED = Integer.parseInt("100");

  private final Gpu gpu = Gpu.create(GpuConfig.tiny());

  @AfterEach
  void close() {
    gpu.close();
  }

  static void scalars(
      boolean z, byte b, char c, short s, int i, long l, float f, double d, double[] out) {
    double[] all = {z ? 1 : 0, b, c, s, i, (double) l, f, d};
    for (int k = 0; k < all.length; k++) {
      out[k] = all[k];
    }
  }

  @Test
  void everyPrimitiveCanBeAParameter() {
    DeviceDoubles out = gpu.doubles(8);
    compile("scalars")
        .grid(1)
        .launch(true, (byte) -2, '\uffff', (short) -4, -5, 1L << 40, 0.5f, 0.1, out);
    assertThat(out.toArray()).containsExactly(1, -2, 0xffff, -4, -5, 0x1p40, 0.5, 0.1);
  }

  static void lengths(int[] out) {
    out[Simt.threadIdX()] = out.length;
  }

  @Test
  void aSliceHasItsOwnLength() {
    DeviceInts out = gpu.ints(5);
    compile("lengths").grid(1).block(3).launch(out.slice(1, 3));
    assertThat(out.toArray()).containsExactly(0, 3, 3, 3, 0);
  }

  static int lookUp(int t) {
    return TABLE[t % TABLE.length][t % TABLE[0].length] + COMPUTED;
  }

  static void constants(int[] out) {
    out[Simt.threadIdX()] = lookUp(Simt.threadIdX());
  }

  @Test
  void staticFinalFieldsAndTablesAreConstants() {
    assertComputes("constants", LanguageTest::lookUp);
  }

  static int median(int t) {
    int[] values = new int[9];
    for (int i = 0; i < values.length; i++) {
      int value = (t + 3) * (i + 7) % 23;
      int place = i;
      for (; place > 0 && values[place - 1] > value; place--) {
        values[place] = values[place - 1];
      }
      values[place] = value;
    }
    return values[4];
  }

  static void sorted(int[] out) {
    out[Simt.threadIdX()] = median(Simt.threadIdX());
  }

  static int[] powers(int x) {
    return new int[] {x, x * x, x * x * x};
  }

  static int total(int... values) {
    int total = 0;
    for (int value : values) {
      total += value;
    }
    return total;
  }

  static void summed(int[] out) {
    out[Simt.threadIdX()] = total(powers(Simt.threadIdX()));
  }

  @Test
  void aLocalArrayIsInRegistersUnlessAnIndexVaries() {
    assertComputes("sorted", LanguageTest::median);
    assertComputes("summed", t -> total(powers(t)));
    assertThat(compile("sorted").ptx()).contains("ld.local");
    assertThat(compile("summed").ptx()).doesNotContain(".local");
  }

  static int fresh(int t) {
    int sum = 0;
    for (int trip = 0; trip < t; trip++) {
      int[][] counts = new int[2][3];
      sum += ++counts[trip % 2][t % 3];
    }
    return sum;
  }

  static void renewed(int[] out) {
    out[Simt.threadIdX()] = fresh(Simt.threadIdX());
  }

  @Test
  void aNewArrayIsZeroOnEveryTrip() {
    assertComputes("renewed", t -> t);
  }

  static void swapped(int[] out) {
    int t = Simt.threadIdX();
    int[] from = Simt.sharedInts(THREADS);
    int[] to = out;
    from[t] = t;
    for (int trip = 0; trip < (t | 1); trip++) {
      to[t] = from[t] + 1;
      int[] last = to;
      to = from;
      from = last;
    }
  }

  @Test
  void aVariableCanHoldArraysOfDifferentMemories() {
    assertComputes("swapped", t -> t + (t | 1));
  }

  static void aliased(int[] a, int[] b) {
    int before = a[0];
    b[0] = before + 1;
    a[1] = a[0];
  }

  @Test
  void twoParametersCanBeOneArray() {
    DeviceInts both = gpu.ints(2);
    compile("aliased").grid(1).launch(both, both);
    assertThat(both.toArray()).containsExactly(1, 1);
  }

  static void products(float x, float y, float[] out) {
    out[0] = x * x + y;
    out[1] = Math.fma(x, x, y);
  }

  @Test
  void onlyFmaRoundsOnce() {
    float x = 1 + 0x1p-12f;
    DeviceFloats out = gpu.floats(2);
    compile("products").grid(1).launch(x, -x * x, out);
    assertThat(out.toArray()).containsExactly(0, 0x1p-24f);
  }

  static void quotients(int dividend, int divisor, long[] out) {
    out[0] = dividend / divisor;
    out[1] = dividend % divisor;
    out[2] = (long) dividend / divisor;
    out[3] = (long) dividend % divisor;
  }

  @Test
  void integerDivisionByZeroGivesMinusOne() {
    DeviceLongs out = gpu.longs(4);
    for (int dividend : new int[] {7, 0, -7}) {
      compile("quotients").grid(1).launch(dividend, 0, out);
      assertThat(out.toArray()).containsExactly(-1, -1, -1, -1);
    }
  }

  static void overloaded(int[] out) {
    out[0] = 1;
  }

  static void overloaded(int value, int[] out) {
    out[0] = value;
  }

  @Test
  void anOverloadIsNamedWithItsTypes() {
    DeviceInts out = gpu.ints(1);
    compile("overloaded(int, int[])").grid(1).launch(5, out);
    assertThat(out.toArray()).containsExactly(5);
  }

  static void conditions(int[] out) {
    int t = Simt.threadIdX();
    boolean odd = t % 2 == 1;
    for (int i = 0; i < 3; i++) {
      out[t] += (int) Math.exp(Math.min(t, 1));
    }
    if (t < 32 && odd) {
      out[t] = 0;
    }
  }

  @Test
  void everyTestOfTheSourceIsABranchAndNothingElseIs() {
    Profile profile = compile("conditions").grid(1).block(64).launch(gpu.ints(64));
    int loopTests = 2 * 4;
    assertThat(profile.branches()).isEqualTo(loopTests + 2 + 1);
    assertThat(profile.divergentBranches()).isEqualTo(1);
  }

  private void assertComputes(String kernel, IntUnaryOperator function) {
    DeviceInts out = gpu.ints(THREADS);
    compile(kernel).grid(1).block(THREADS).launch(out);
    int[] expected = IntStream.range(0, THREADS).map(function).toArray();
    assertThat(out.toArray()).isEqualTo(expected);
  }

  private Kernel compile(String kernel) {
    return gpu.compile(LanguageTest.class, kernel);
  }
}
