package org.simt.timing.lsu;

import org.simt.execute.texture.Footprint;
import org.simt.execute.texture.Geometry;
import org.simt.execute.warp.Lanes;
import org.simt.memory.cache.Coalescer;

/**
 * How many cycles L1 takes to give one request of the texture pipe its texels. In a cycle each of
 * four banks of tags finds one line, and each bank of data gives 8 bytes. The data banks of an
 * image cover 32 bytes of each of 4 rows, and those of linear memory 64 bytes.
 */
final class TextureBanks {
  private static final int WORD_LOG = 3;
  private static final int LINEAR_BANKS = 8;

  /** A quad's squares, or eight single texels. */
  private static final int MOST_TAPS = 16;

  private final long[] words = new long[MOST_TAPS];
  private final long[] addresses = new long[MOST_TAPS];
  private final Coalescer lines = new Coalescer();
  private int taps;

  /** Four bits a bank. */
  private long wordsByBank;

  private int mostInBank;

  /**
   * Takes the taps of some lanes. A texel of 16 bytes is read in two halves, of which this is one.
   */
  void of(Footprint footprint, int lanes) {
    clear();
    int sizeLog = Integer.numberOfTrailingZeros(footprint.texelBytes);
    int columnLog = Math.min(sizeLog, WORD_LOG);
    boolean linear = footprint.geometry == Geometry.BUFFER;
    for (int rest = lanes; rest != 0; rest &= rest - 1) {
      int lane = Lanes.first(rest);
      for (int tap = 0; tap < footprint.taps(); tap++) {
        int column = footprint.columns[tap & 1][lane] << columnLog >> WORD_LOG;
        int row = footprint.rows[tap >> 1][lane];
        // Every other group of 4 rows swaps its halves, so that a tall footprint fits too.
        int bank =
            linear ? column % LINEAR_BANKS : ((column ^ (row >> 1 & 2)) & 3) | (row & 3) << 2;
        add(footprint.addresses[tap][lane], bank);
      }
    }
    lines.merge(addresses, ~(-1 << taps), 1);
  }

  int cycles() {
    return Math.max(mostInBank, lines.tagCycles());
  }

  Coalescer lines() {
    return lines;
  }

  private void clear() {
    taps = 0;
    wordsByBank = 0;
    mostInBank = 0;
  }

  private void add(long address, int bank) {
    long word = address >> WORD_LOG;
    for (int i = taps - 1; i >= 0; i--) {
      if (words[i] == word) {
        return;
      }
    }
    words[taps] = word;
    addresses[taps++] = address;
    mostInBank = Math.max(mostInBank, (int) (wordsByBank >>> (4 * bank) & 15) + 1);
    wordsByBank += 1L << (4 * bank);
  }
}
