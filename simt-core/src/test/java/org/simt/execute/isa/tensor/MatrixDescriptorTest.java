package org.simt.execute.isa.tensor;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MatrixDescriptorTest {
  /** Read from an H100, for a sparse B of 128 columns with odd starts, offsets and base offsets. */
  @ParameterizedTest
  @CsvSource({
    "0004005e0049009f, false, 2544, 3760, 12480, 28720",
    "4006004e008400b9, false, 3024, 3408, 9904, 22576",
    "80000064004f009a, false, 2448, 2672, 10816, 26992",
    "c0040059004d00b4, false, 2880, 2976, 11408, 25712",
    "0004005e0049009f, true, 2544, 4096, 12816, 28720",
    "4006004e008400b9, true, 3024, 3408, 4960, 9840",
    "80000064004f009a, true, 2448, 2672, 5680, 11520",
    "c0040059004d00b4, true, 2880, 2976, 8176, 16000"
  })
  void chunksLieWhereAnH100ReadsThem(
      String descriptor, boolean transposed, int first, int second, int third, int last) {
    int rows = transposed ? 32 : 128;
    int chunks = transposed ? 16 : 4;
    int[] at = new int[rows * chunks];
    MatrixDescriptor.locate(
        Long.parseUnsignedLong(descriptor, 16), transposed, 0, rows, 0, chunks, at, 0);
    int inner = transposed ? 13 * chunks + 6 : 45 * chunks + 2;
    assertThat(new int[] {at[0], at[3 * chunks + 1], at[inner], at[at.length - 1]})
        .containsExactly(first, second, third, last);
  }
}
