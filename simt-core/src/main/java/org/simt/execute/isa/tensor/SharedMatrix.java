package org.simt.execute.isa.tensor;

import static org.simt.execute.isa.tensor.MatrixDescriptor.CHUNK_BYTES;
import static org.simt.execute.isa.tensor.MatrixDescriptor.CHUNK_WORDS;

import java.util.Arrays;
import org.simt.diagnostic.Finding;
import org.simt.execute.warp.Lanes;
import org.simt.execute.warp.Registers;
import org.simt.execute.warp.Warp;

/** The part of A or B that one warp of a {@code wgmma} reads through a {@link MatrixDescriptor}. */
final class SharedMatrix {
  private static final int HALVES_A_CHUNK = CHUNK_BYTES / Short.BYTES;

  private final String name;
  private final int descriptor;
  private final boolean transposed;
  private final int lines;
  private final int lineWords;

  /** The descriptor is a wide operand. Only a matrix of 16-bit elements can be transposed. */
  SharedMatrix(String name, int descriptor, boolean transposed, int lines, int lineWords) {
    this.name = name;
    this.descriptor = descriptor;
    this.transposed = transposed;
    this.lines = lines;
    this.lineWords = lineWords;
  }

  int chunks() {
    return lines * lineWords / CHUNK_WORDS;
  }

  /**
   * Puts its lines in a {@link Workspace}'s array, and their chunks' addresses in another.
   *
   * @return false if it has faulted
   */
  boolean read(Warp warp, Registers registers, int firstLine, int[] matrix, int[] at, int from) {
    long[] copies = registers.wide(descriptor);
    long bits = copies[0];
    if (!Arrays.equals(copies, 0, Lanes.COUNT - 1, copies, 1, Lanes.COUNT)) {
      int lane = Arrays.mismatch(copies, 0, Lanes.COUNT - 1, copies, 1, Lanes.COUNT) + 1;
      warp.fault(
          Finding.Kind.WARP_SYNC_MASK,
          lane,
          "has the descriptor %#018x for %s, and lane 0 has %#018x; a warp's threads must all give the same"
              .formatted(copies[lane], name, bits));
      return false;
    }
    int end =
        transposed
            ? MatrixDescriptor.locate(
                bits,
                true,
                0,
                2 * lineWords,
                firstLine / HALVES_A_CHUNK,
                lines / HALVES_A_CHUNK,
                at,
                from)
            : MatrixDescriptor.locate(
                bits, false, firstLine, lines, 0, lineWords / CHUNK_WORDS, at, from);
    int last = 0;
    for (int chunk = from; chunk < end; chunk++) {
      last = Math.max(last, at[chunk]);
    }
    if (last + CHUNK_BYTES > warp.grid().sharedBytes()) {
      warp.fault(Finding.Kind.OUT_OF_BOUNDS, 0, outside(bits, last, warp.grid().sharedBytes()));
      return false;
    }
    if (transposed) {
      copyTransposed(warp.block().shared(), at, from, matrix);
    } else {
      copy(warp.block().shared(), at, from, matrix);
    }
    return true;
  }

  private String outside(long bits, int last, int sharedBytes) {
    return ("reads %s up to byte %d of the block's shared memory (%d bytes); its descriptor %#018x"
            + " starts at %d, with a leading offset of %d and a stride offset of %d bytes")
        .formatted(
            name,
            last + CHUNK_BYTES,
            sharedBytes,
            bits,
            MatrixDescriptor.start(bits),
            MatrixDescriptor.leadingBytes(bits),
            MatrixDescriptor.strideBytes(bits));
  }

  private void copy(int[] shared, int[] addresses, int from, int[] matrix) {
    for (int word = 0, chunk = from; word < lines * lineWords; word += CHUNK_WORDS) {
      int source = addresses[chunk++] >> 2;
      matrix[word] = shared[source];
      matrix[word + 1] = shared[source + 1];
      matrix[word + 2] = shared[source + 2];
      matrix[word + 3] = shared[source + 3];
    }
  }

  /** A word from each of two neighbouring rows makes a word of each of two neighbouring lines. */
  private void copyTransposed(int[] shared, int[] addresses, int from, int[] matrix) {
    int rowChunks = lines / HALVES_A_CHUNK;
    for (int word = 0; word < lineWords; word++) {
      int row = from + 2 * word * rowChunks;
      for (int chunk = 0, to = word; chunk < rowChunks; chunk++) {
        int even = addresses[row + chunk] >> 2;
        int odd = addresses[row + rowChunks + chunk] >> 2;
        for (int i = 0; i < CHUNK_WORDS; i++, to += 2 * lineWords) {
          int low = shared[even + i];
          int high = shared[odd + i];
          matrix[to] = (low & 0xffff) | (high << Short.SIZE);
          matrix[to + lineWords] = (low >>> Short.SIZE) | (high & 0xffff0000);
        }
      }
    }
  }
}
