package org.simt.memory.network;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AddressMapTest {
  @ParameterizedTest
  @CsvSource({"5, 1", "10, 2", "80, 2", "64, 1"})
  void partitionsShareTrafficEvenlyAtAnyStride(int partitions, int sides) {
    AddressMap map = new AddressMap(partitions, sides);
    for (int strideLines : new int[] {1, 2, 5, 32, 80, 160, 1024, 5120}) {
      int[] shares = new int[partitions];
      for (int step = 0; step < 1280 * partitions; step++) {
        int home = AddressMap.home(map.locate(step * strideLines));
        shares[AddressMap.column(home) * sides + AddressMap.side(home)]++;
      }
      int slack = strideLines <= 2 ? 0 : 190;
      assertThat(Arrays.stream(shares))
          .as("stride %d", strideLines)
          .allMatch(share -> Math.abs(share - 1280) <= slack);
    }
  }

  /** The slices that share atomics on so many bytes, in probes/memory.txt. */
  @ParameterizedTest
  @CsvSource({"256, 1", "512, 2", "1024, 2", "2048, 4", "4096, 8", "8192, 16"})
  void aSmallTableLiesInFewSlices(int bytes, int slices) {
    AddressMap map = new AddressMap(80, 2);
    assertThat(
            IntStream.range(0, bytes / 128)
                .map(line -> AddressMap.home(map.locate(line)))
                .distinct())
        .hasSize(slices);
  }

  @Test
  void aTableOf64KibPutsAtMostTwoUnitsInAColumn() {
    AddressMap map = new AddressMap(80, 2);
    for (int region = 0; region < 100; region++) {
      int[] lines = new int[40];
      for (int line = 0; line < 512; line++) {
        lines[AddressMap.column(AddressMap.home(map.locate(region * 2048 + line)))]++;
      }
      assertThat(Arrays.stream(lines).max()).hasValue(16);
    }
  }

  @Test
  void noTwoLinesShareAPlace() {
    AddressMap map = new AddressMap(10, 2);
    Set<List<Integer>> places = new HashSet<>();
    for (int line = -5000; line < 5000; line++) {
      long location = map.locate(line);
      places.add(
          List.of(AddressMap.column(AddressMap.home(location)), AddressMap.columnLine(location)));
    }
    assertThat(places).hasSize(10_000);
  }
}
