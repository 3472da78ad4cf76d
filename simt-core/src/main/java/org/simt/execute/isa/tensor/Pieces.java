package org.simt.execute.isa.tensor;

import java.util.function.IntBinaryOperator;
import org.simt.execute.isa.PtxType;
import org.simt.execute.warp.Lanes;

/**
 * The memory accesses that the hardware makes to move a {@code wmma} fragment. In each, a lane
 * moves a few elements that are neighbours in memory.
 *
 * @param bytes what a lane moves in one access
 * @param starts for each access and lane, the position in the {@link Layout} of the first element;
 *     an access that not all lanes take part in has fewer
 */
record Pieces(Way way, int bytes, int[][] starts) {
  /** How what the lanes move becomes the fragment's next registers. */
  enum Way {
    /** As {@code ldmatrix} does: each register is a tile, and eight lanes name its lines. */
    TILES,
    /** A lane moves whole words of its own. */
    WORDS,
    /** A tile of halves that lies the other way is moved whole, and transposed. */
    TRANSPOSED_WORDS,
    /** A lane moves one byte of a word. */
    BYTES
  }

  static final int TILE_LINES = 8;
  private static final int TILE_LINE_BYTES = 16;
  private static final int TILES_A_LOAD = 4;

  /**
   * Chooses the accesses.
   *
   * @param natural whether the layout's lines are contiguous in memory
   * @param fromShared whether this is A or B, in memory that is known to be shared
   */
  static Pieces of(Layout layout, PtxType type, int run, boolean natural, boolean fromShared) {
    int step = natural ? 1 : layout.length();
    int across = natural ? layout.length() : 1;
    if (fromShared && (type.bits() == 16 || (natural && type.bits() <= 32))) {
      int tiles = layout.elements() / run;
      int tilesEach = Math.min(tiles, TILES_A_LOAD);
      return tabulate(
          Way.TILES,
          TILE_LINE_BYTES,
          tiles / tilesEach,
          tilesEach * TILE_LINES,
          (access, lane) ->
              layout.position(0, (access * tilesEach + lane / TILE_LINES) * run)
                  + lane % TILE_LINES * across);
    }
    if (natural || type.bits() == 16) {
      return tabulate(
          natural ? Way.WORDS : Way.TRANSPOSED_WORDS,
          run * type.bits() / Byte.SIZE,
          layout.elements() / run,
          Lanes.COUNT,
          (access, lane) ->
              layout.position(0, access * run) + lane / 4 * across + lane % 4 * run * step);
    }
    return tabulate(
        type.bytes() == 1 ? Way.BYTES : Way.WORDS,
        type.bytes(),
        layout.elements(),
        Lanes.COUNT,
        (access, lane) -> layout.position(lane, access));
  }

  private static Pieces tabulate(
      Way way, int bytes, int accesses, int lanes, IntBinaryOperator start) {
    int[][] starts = new int[accesses][lanes];
    for (int access = 0; access < accesses; access++) {
      for (int lane = 0; lane < lanes; lane++) {
        starts[access][lane] = start.applyAsInt(access, lane);
      }
    }
    return new Pieces(way, bytes, starts);
  }
}
