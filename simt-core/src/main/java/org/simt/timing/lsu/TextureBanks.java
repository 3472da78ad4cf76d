package org.simt.timing.lsu;

import org.simt.execute.texture.Footprint;
import org.simt.execute.texture.Geometry;
import org.simt.execute.warp.Lanes;
import org.simt.memory.cache.Coalescer;
import org.simt.memory.cache.Lines;

/**
 * The lines that one request of the texture pipe reads, and the cycles that L1 takes over them. In
 * a cycle each of four banks of tags finds one line, and each bank of data gives a run of 16 bytes.
 * An image's banks go by its columns and rows, so that neighbours do not collide: the data banks
 * cover 32 bytes of each of 4 rows. Those of linear memory cover 64 bytes.
 */
final class TextureBanks {
  private static final int RUN_LOG = 4;

  /** A texel of 16 bytes is read in halves, which lie as if they were texels of two arrays. */
  private static final int WIDEST_TEXEL_LOG = 3;

  /** A quad's squares, or eight single texels. */
  private static final int MOST_TAPS = 16;

  private final long[] addresses = new long[MOST_TAPS];
  private final Coalescer lines = new Coalescer();
  private final Conflicts data = new Conflicts();
  private final Conflicts tags = new Conflicts();

  /** Counts the distinct things that fall in each of up to eight banks. */
  private static final class Conflicts {
    private final long[] things = new long[MOST_TAPS];
    private int count;

    /** A byte a bank. */
    private long byBank;

    private int most;

    void clear() {
      count = 0;
      byBank = 0;
      most = 0;
    }

    /** Returns whether it is new. */
    boolean add(long thing, int bank) {
      for (int i = count - 1; i >= 0; i--) {
        if (things[i] == thing) {
          return false;
        }
      }
      things[count++] = thing;
      byBank += 1L << (Byte.SIZE * bank);
      most = Math.max(most, (byte) (byBank >>> (Byte.SIZE * bank)));
      return true;
    }
  }

  /** Takes the taps of some lanes, and returns their cycles. */
  int take(Footprint footprint, int lanes) {
    data.clear();
    tags.clear();
    int runs = 0;
    for (int rest = lanes; rest != 0; rest &= rest - 1) {
      int lane = Lanes.first(rest);
      for (int tap = 0; tap < footprint.taps(); tap++) {
        if (footprint.isRead(tap, lane) && add(footprint, tap, lane)) {
          addresses[runs++] = footprint.addresses[tap][lane];
        }
      }
    }
    lines.merge(addresses, ~(-1 << runs), 1);
    int tagCycles = footprint.geometry == Geometry.BUFFER ? lines.tagCycles() : tags.most;
    return Math.max(1, Math.max(data.most, tagCycles));
  }

  Coalescer lines() {
    return lines;
  }

  /** Returns whether the tap may be in a sector that no earlier one was. */
  private boolean add(Footprint footprint, int tap, int lane) {
    long address = footprint.addresses[tap][lane];
    int sizeLog = Integer.numberOfTrailingZeros(footprint.texelBytes);
    boolean linear = footprint.geometry == Geometry.BUFFER;
    boolean halved = sizeLog > WIDEST_TEXEL_LOG && (linear || footprint.tiled);
    int column = footprint.columns[tap & 1][lane];
    int run = column << (halved ? WIDEST_TEXEL_LOG : sizeLog) >> RUN_LOG;
    if (linear) {
      return data.add(halved ? address >> (RUN_LOG + 1) : address >> RUN_LOG, run & 3) || halved;
    }
    int row = footprint.rows[tap >> 1][lane];
    // Every other group of 4 rows swaps its halves, so that a tall footprint fits too.
    int bank = ((run ^ row >> 2) & 1) | (row & 3) << 1;
    if (!halved && !data.add(address >> RUN_LOG, bank)) {
      return false;
    }
    if (halved) {
      data.add((long) row << Integer.SIZE | run, bank);
    }
    if (footprint.tiled) {
      long line = halved ? (long) (row >> 2) << Integer.SIZE | run >> 1 : Lines.lineOf(address);
      tags.add(line, (run >> 1 & 1) | (row >> 1 & 2));
    } else {
      tags.add(Lines.lineOf(address), (row + (run >> 2 & 2)) & 3);
    }
    return true;
  }
}
