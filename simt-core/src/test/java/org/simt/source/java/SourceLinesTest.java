package org.simt.source.java;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.assertj.core.api.AbstractStringAssert;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.simt.DeviceInts;
import org.simt.Gpu;
import org.simt.Kernel;
import org.simt.Launch;
import org.simt.config.GpuConfig;
import org.simt.diagnostic.Finding;
import org.simt.diagnostic.KernelFaultException;
import org.simt.diagnostic.SourceLocation;
import org.simt.profile.Counts;
import org.simt.profile.Profile;

/** Faults, findings and counters name the lines of the Java source. */
final class SourceLinesTest {
  private static final String SOURCE =
      """
      static void shift(int by, int[] données) {
        int t = Simt.threadIdX();
        données[t + by] = t;
      }
      static int at(int[] row, int i) {
        return row[i];
      }
      static void rows(int[] out) {
        int[][] tile = Simt.sharedInts(4, 4);
        out[0] = at(tile[0], Simt.threadIdX());
      }
      static void local(int[] out) {
        int[] pair = {1, 2};
        out[0] = pair[2];
      }
      static void asserting(int[] out) {
        assert Simt.threadIdX() != 3 : "not three";
      }
      static void overflowing(int[] out) {
        out[0] = Math.addExact(Integer.MAX_VALUE, Simt.threadIdX());
      }
      static void racing(int[] out) {
        int[] shared = Simt.sharedInts(64);
        shared[Simt.threadIdX()] = 1;
        out[Simt.threadIdX()] = shared[63 - Simt.threadIdX()];
      }
      static void strided(int[] out) {
        int t = Simt.threadIdX();
        if (t % 2 == 0)
          out[t * 8] = (int) Math.sqrt(t);
      }
      static void smooth(int[] in, int[] out) {
        int[] tile = Simt.sharedInts(66);
        int t = Simt.threadIdX();
        for (int i = t; i < in.length; i += 64) {
          tile[t + 1] = in[i];
          Simt.syncThreads();
          if (t > 0 && t < 63) out[i] = tile[t] + tile[t + 1] + tile[t + 2];
          Simt.syncThreads();
        }
      }
      static void guarded(int[] out) {
        int t = Simt.threadIdX();
        int next = t + 1 < out.length ? out[t + 1] : -1;
        Simt.syncThreads();
        if (t < out.length) out[t] = next;
      }
      static void gather(int[] in, int[] out) {
        int sum = 0;
        for (int i = 0; i < 8; i++) sum += in[out[Simt.threadIdX() + 64 * i] + i];
        out[Simt.threadIdX()] = sum;
      }
      """;

  private static Class<?> kernels;

  private final Gpu gpu = Gpu.create(GpuConfig.tiny());

  @BeforeAll
  static void compile(@TempDir Path folder) throws IOException {
    kernels = Javac.compile(folder, SOURCE, "-g");
  }

  @AfterEach
  void close() {
    gpu.close();
  }

  @Test
  void aBadIndexIsAFaultWithItsLineThreadAndArray() {
    assertFaults(block("shift", 8), 3, gpu.ints(10))
        .contains("Kernels.java:3", "thread (7,0,0)", "index 10 of données, whose length is 10");
    assertFaults(block("shift", 8).functional(), -1, gpu.ints(10)).contains("index -1 of données");
  }

  @Test
  void anIndexPastASliceSpoilsNothingBehindIt() {
    DeviceInts whole = gpu.ints(8);
    assertFaults(block("shift", 4), 4, whole.slice(0, 4));
    assertThat(whole.toArray()).containsOnly(0);
  }

  @Test
  void rowsAndLocalArraysAreCheckedToo() {
    assertFaults(block("rows", 5), gpu.ints(1)).contains("Kernels.java:6", "index 4 of row");
    assertFaults(block("local", 1), gpu.ints(1)).contains("Kernels.java:14", "index 2 of pair");
  }

  @Test
  void anIndexThatIsNotUsedIsNotChecked() {
    DeviceInts out = gpu.copyOf(new int[] {1, 2, 3});
    block("guarded", 32).launch(out);
    assertThat(out.toArray()).containsExactly(2, 3, -1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"smooth", "gather"})
  void checkingIndexesTakesNoSimulatedTime(String name) {
    Kernel checking = gpu.compile(kernels, name);
    String without = checking.ptx().replaceAll("//@simt.bounds.*", "");
    assertThat(without).isNotEqualTo(checking.ptx());
    Profile checked = checking.grid(1).block(64).launch(gpu.ints(640), gpu.ints(640));
    try (Gpu twin = Gpu.create(gpu.config())) {
      Kernel bare = twin.loadPtx(without).kernel(name);
      Profile unchecked = bare.grid(1).block(64).launch(twin.ints(640), 640, twin.ints(640), 640);
      assertThat(checking.registers()).isEqualTo(bare.registers());
      assertThat(checked.warpInstructions()).isEqualTo(unchecked.warpInstructions());
      assertThat(checked.cycles()).isEqualTo(unchecked.cycles());
    }
  }

  @Test
  void aFailedAssertAndAnOverflowTrap() {
    assertFaults(block("asserting", 8), gpu.ints(1))
        .contains("Kernels.java:17", "thread (3,0,0)", "not three");
    assertFaults(block("overflowing", 2), gpu.ints(1))
        .contains("Kernels.java:20", "integer overflow");
  }

  @Test
  void aRaceNamesItsLine() {
    assertThat(block("racing", 64).checked().launch(gpu.ints(64)).findings())
        .filteredOn(finding -> finding.kind() == Finding.Kind.RACE)
        .singleElement()
        .asString()
        .contains("Kernels.java:24", "Kernels.java:25");
  }

  @Test
  void countersBelongToTheLinesThatCausedThem() {
    Map<SourceLocation, Counts> lines = block("strided", 32).launch(gpu.ints(256)).bySourceLine();
    assertThat(lines.keySet()).allMatch(line -> line.file().equals("Kernels.java"));
    assertThat(lines.get(SourceLocation.of("Kernels.java", 29)).divergentBranches()).isEqualTo(1);
    assertThat(lines.get(SourceLocation.of("Kernels.java", 30)).globalSectors()).isEqualTo(16);
  }

  private static AbstractStringAssert<?> assertFaults(Launch launch, Object... arguments) {
    return assertThatThrownBy(() -> launch.launch(arguments))
        .isInstanceOf(KernelFaultException.class)
        .message();
  }

  private Launch block(String kernel, int threads) {
    return gpu.compile(kernels, kernel).grid(1).block(threads);
  }
}
