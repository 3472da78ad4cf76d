package org.simt.execute.texture;

import java.util.Arrays;

/**
 * Where each texel of an image lies in its storage. It is immutable.
 *
 * <p>A CUDA array is <i>block-linear</i>. A sector holds 16 bytes of each of 2 rows, a line 32
 * bytes of each of 4, and a <i>group</i> 64 bytes of each of 8. A block is a stack of groups, and
 * blocks go row by row. Each layer holds all its mip levels, and a cubemap's faces are layers.
 */
public final class TexelLayout {
  /** The bytes of a row that are always together, from a multiple of as many. */
  public static final int RUN_BYTES = 16;

  private static final int GROUP_WIDTH_LOG = 6;
  private static final int GROUP_HEIGHT_LOG = 3;
  private static final int GROUP_BYTES_LOG = GROUP_WIDTH_LOG + GROUP_HEIGHT_LOG;
  private static final int MOST_GROUPS_LOG = 4;

  /** One mip level of one layer. A texel's offset in it is the sum of a part for each axis. */
  public static final class Level {
    private final int width;
    private final int height;
    private final int depth;
    private final int texelLog;
    private final boolean tiled;
    private final int groupsHighLog;
    private final int groupsDeepLog;
    private final int blockBytesLog;
    private final long rowBytes;
    private final long slabBytes;
    private final long start;

    /** With a pitch of zero it is block-linear. */
    private Level(int texelBytes, int width, int height, int depth, long pitchBytes, long start) {
      this.width = width;
      this.height = height;
      this.depth = depth;
      this.start = start;
      texelLog = Integer.numberOfTrailingZeros(texelBytes);
      tiled = pitchBytes == 0;
      groupsDeepLog = Math.min(ceilingLog(depth), MOST_GROUPS_LOG);
      groupsHighLog =
          Math.min(ceilingLog(pieces(height, GROUP_HEIGHT_LOG)), MOST_GROUPS_LOG - groupsDeepLog);
      blockBytesLog = GROUP_BYTES_LOG + groupsHighLog + groupsDeepLog;
      rowBytes =
          tiled ? pieces((long) width * texelBytes, GROUP_WIDTH_LOG) << blockBytesLog : pitchBytes;
      slabBytes =
          tiled
              ? rowBytes * pieces(height, GROUP_HEIGHT_LOG + groupsHighLog)
              : rowBytes * (height - 1) + (long) width * texelBytes;
    }

    public int width() {
      return width;
    }

    public int height() {
      return height;
    }

    public int depth() {
      return depth;
    }

    /** The part of an offset that a texel's column gives. */
    public long ofColumn(int x) {
      return ofByteInRow((long) x << texelLog);
    }

    /** The same for a byte of a row, as surfaces and copies count. */
    public long ofByteInRow(long x) {
      return tiled
          ? (x >> GROUP_WIDTH_LOG << blockBytesLog) | (x & 32) << 3 | (x & 16) << 2 | (x & 15)
          : x;
    }

    /** The part that its row gives. */
    public long ofRow(int y) {
      if (!tiled) {
        return y * rowBytes;
      }
      int group = y >> GROUP_HEIGHT_LOG;
      int inBlock =
          (group & ~(-1 << groupsHighLog)) << GROUP_BYTES_LOG | (y & 4) << 5 | (y & 3) << 4;
      return (group >> groupsHighLog) * rowBytes + inBlock;
    }

    /** The part that its plane gives, with the start of this level in its layer. */
    public long ofPlane(int z) {
      int inBlock = (z & ~(-1 << groupsDeepLog)) << (GROUP_BYTES_LOG + groupsHighLog);
      return start + (z >> groupsDeepLog) * slabBytes + inBlock;
    }

    private long end() {
      return start + slabBytes * pieces(depth, groupsDeepLog);
    }
  }

  private final Geometry geometry;
  private final int texelBytes;
  private final int layers;
  private final Level[] levels;
  private final long layerBytes;

  private TexelLayout(
      Geometry geometry, int texelBytes, int layers, Level[] levels, long layerBytes) {
    this.geometry = geometry;
    this.texelBytes = texelBytes;
    this.layers = layers;
    this.levels = levels;
    this.layerBytes = layerBytes;
  }

  /** Linear memory of so many texels. */
  public static TexelLayout linear(int texelBytes, int width) {
    return rows(Geometry.BUFFER, texelBytes, width, 1, (long) width * texelBytes);
  }

  /** Rows that start {@code pitchBytes} apart. */
  public static TexelLayout pitched(int texelBytes, int width, int height, long pitchBytes) {
    return rows(Geometry.PLANE, texelBytes, width, height, pitchBytes);
  }

  /**
   * A CUDA array, or a mipmapped one. A size that the geometry lacks is 1.
   *
   * @param layers counts faces, so a cubemap has 6
   */
  public static TexelLayout array(
      Geometry geometry, int texelBytes, int width, int height, int depth, int layers, int levels) {
    Level[] all = new Level[levels];
    long end = 0;
    for (int i = 0; i < levels; i++) {
      all[i] = new Level(texelBytes, halved(width, i), halved(height, i), halved(depth, i), 0, end);
      end = all[i].end();
    }
    int blockLog = all[0].blockBytesLog;
    return new TexelLayout(geometry, texelBytes, layers, all, pieces(end, blockLog) << blockLog);
  }

  /**
   * Some of the levels and layers, as an image of their own. Its offsets count from {@code
   * offset(0, firstLayer, 0, 0, 0)} of the whole array.
   */
  public TexelLayout part(int firstLevel, int levelCount, int layerCount) {
    Level[] some = Arrays.copyOfRange(levels, firstLevel, firstLevel + levelCount);
    return new TexelLayout(geometry, texelBytes, layerCount, some, layerBytes);
  }

  /** A texel's offset in bytes. Every coordinate must be in range. */
  public long offset(int level, int layer, int x, int y, int z) {
    Level in = levels[level];
    return layer * layerBytes + in.ofPlane(z) + in.ofRow(y) + in.ofColumn(x);
  }

  public boolean contains(int level, int layer, int x, int y, int z) {
    if ((level | layer | x | y | z) < 0 || level >= levels.length || layer >= layers) {
      return false;
    }
    Level in = levels[level];
    return x < in.width && y < in.height && z < in.depth;
  }

  /** All offsets are below this. */
  public long sizeBytes() {
    return (layers - 1) * layerBytes + levels[levels.length - 1].end();
  }

  public Geometry geometry() {
    return geometry;
  }

  /** Whether it is a CUDA array's. */
  public boolean isTiled() {
    return levels[0].tiled;
  }

  public int texelBytes() {
    return texelBytes;
  }

  /** Counts faces, so a cubemap has 6. */
  public int layers() {
    return layers;
  }

  public long layerBytes() {
    return layerBytes;
  }

  public int levels() {
    return levels.length;
  }

  public Level level(int level) {
    return levels[level];
  }

  private static TexelLayout rows(
      Geometry geometry, int texelBytes, int width, int height, long pitchBytes) {
    Level level = new Level(texelBytes, width, height, 1, Math.max(pitchBytes, 1), 0);
    return new TexelLayout(geometry, texelBytes, 1, new Level[] {level}, level.end());
  }

  private static int halved(int size, int times) {
    return Math.max(size >> times, 1);
  }

  private static long pieces(long size, int pieceLog) {
    return (size + (1L << pieceLog) - 1) >> pieceLog;
  }

  private static int ceilingLog(long size) {
    return Long.SIZE - Long.numberOfLeadingZeros(size - 1);
  }
}
