package org.simt.bench.workload.data;

import java.nio.ByteBuffer;
import java.util.function.Consumer;

/** Gives a buffer its first contents. */
public sealed interface Fill permits Fill.Formula, FileFill {
  /** The elements of one filling, which are asked for in order. */
  @FunctionalInterface
  interface Elements {
    /**
     * Fills what remains of a little-endian {@code chunk} with the elements from {@code first} on.
     */
    void write(ElementType type, long first, ByteBuffer chunk);
  }

  /** Lets {@code filling} take as many elements as it needs. */
  void pour(Consumer<Elements> filling);

  /** A fill whose elements depend only on their index. */
  sealed interface Formula extends Fill, Elements {
    @Override
    default void pour(Consumer<Elements> filling) {
      filling.accept(this);
    }
  }

  /** All zeros. */
  record Zeros() implements Formula {
    @Override
    public void write(ElementType type, long first, ByteBuffer chunk) {
      chunk.put(new byte[chunk.remaining()]);
    }
  }

  /** The same elements over and over. A constant is a pattern of one. */
  final class Pattern implements Formula {
    private final long[] bits;

    /** Repeats elements given by their bits. */
    public Pattern(long... bits) {
      this.bits = bits.clone();
    }

    @Override
    public void write(ElementType type, long first, ByteBuffer chunk) {
      for (int i = (int) (first % bits.length); chunk.hasRemaining(); ) {
        type.put(chunk, bits[i]);
        i = i + 1 == bits.length ? 0 : i + 1;
      }
    }
  }

  /** {@code start + i * step} in doubles. */
  record RealIota(double start, double step) implements Formula {
    @Override
    public void write(ElementType type, long first, ByteBuffer chunk) {
      for (long i = first; chunk.hasRemaining(); i++) {
        type.put(chunk, type.round(start + (double) i * step));
      }
    }
  }

  /** {@code start + i * step}, wrapping. */
  record WholeIota(long start, long step) implements Formula {
    @Override
    public void write(ElementType type, long first, ByteBuffer chunk) {
      for (long i = first; chunk.hasRemaining(); i++) {
        type.put(chunk, start + i * step);
      }
    }
  }

  /** Random reals from {@code low} up to {@code low + span}. */
  record RealUniform(double low, double span, long seed) implements Formula {
    @Override
    public void write(ElementType type, long first, ByteBuffer chunk) {
      for (long i = first; chunk.hasRemaining(); i++) {
        type.put(chunk, type.round(low + span * ((double) (random(seed, i) >>> 11) * 0x1p-53)));
      }
    }
  }

  /**
   * Random integers from {@code low} up to {@code low + span}.
   *
   * @param span modulo 2^64, so a span of 2^63 or more is zero or negative
   */
  record WholeUniform(long low, long span, long seed) implements Formula {
    @Override
    public void write(ElementType type, long first, ByteBuffer chunk) {
      for (long i = first; chunk.hasRemaining(); i++) {
        long draw = random(seed, i) >>> 1;
        type.put(chunk, low + (span > 0 ? draw % span : draw));
      }
    }
  }

  /** The {@code nextLong()} at {@code index} of {@code new SplittableRandom(seed)}: SplitMix64. */
  private static long random(long seed, long index) {
    long z = seed + (index + 1) * 0x9e3779b97f4a7c15L;
    z = (z ^ (z >>> 30)) * 0xbf58476d1ce4e5b9L;
    z = (z ^ (z >>> 27)) * 0x94d049bb133111ebL;
    return z ^ (z >>> 31);
  }
}
