package org.simt.memory.network;

/**
 * Deals the address space out to the partitions, in units of four lines.
 *
 * <p>L2 has one or more sides, and each side a slice for every column of the address space. A line
 * has a column, a home side whose DRAM holds it, and a number within its column. As on an H100, a
 * page of 4 KiB lies on one side, in eight units, and its neighbour on the other side of the same
 * columns. Every run of as many units as there are columns uses each column once, starting at a
 * hashed one. So a stream or a table is shared exactly and a stride by chance, whatever the number
 * of columns.
 */
public final class AddressMap {
  /** The bytes that stay together in one partition: the even or the odd quarters of a KiB. */
  public static final int UNIT_BYTES = 512;

  private static final int UNIT_LINE_BITS = 2;
  private static final int PAGE_LINE_BITS = 5;
  private static final int PAGE_UNIT_BITS = PAGE_LINE_BITS - UNIT_LINE_BITS;

  /** Runs that end in one region of 256 KiB start at the same column. */
  private static final int REGION_UNIT_BITS = 8;

  /** The multiples of this fraction spread more evenly than those of any other. */
  private static final int GOLDEN_RATIO = 0x9e37_79b9;

  private final int columns;
  private final int sideBits;

  /** Makes the map for {@code partitions}, which is a multiple of {@code sides}: one or two. */
  public AddressMap(int partitions, int sides) {
    this.columns = partitions / sides;
    this.sideBits = sides - 1;
  }

  /** Returns where a line lives, as a location that the other methods take apart. */
  public long locate(int line) {
    int page = line >>> PAGE_LINE_BITS;
    int pair = page >>> sideBits;
    int unit = pair << PAGE_UNIT_BITS | (line >>> 2 & 6) | (line >>> 1 & 1);
    int run = unit / columns;
    int region = (run * columns + columns - 1) >>> REGION_UNIT_BITS;
    int column = rotate(unit - run * columns, region * GOLDEN_RATIO, columns);
    int side = deal(page & sideBits, ~pair, sideBits + 1);
    int columnLine = (run << sideBits | side) << UNIT_LINE_BITS | (line >>> 1 & 2) | (line & 1);
    return (long) (column << 1 | side) << Integer.SIZE | Integer.toUnsignedLong(columnLine);
  }

  /** Returns the column and the side of a location, as a home that fits in a request. */
  public static int home(long location) {
    return (int) (location >>> Integer.SIZE);
  }

  /** Returns the column of a home. */
  public static int column(int home) {
    return home >>> 1;
  }

  /** Returns the side of a home. */
  public static int side(int home) {
    return home & 1;
  }

  /** Returns the number of a location's line within its column. */
  public static int columnLine(long location) {
    return (int) location;
  }

  /** Returns the place of a column's line among the units of its home channel. */
  public static int channelUnit(int columnLine, int sides) {
    return columnLine >>> (UNIT_LINE_BITS + sides - 1);
  }

  /** Returns which of {@code hands} gets a card of a round: each once, from a hashed start. */
  public static int deal(int card, int round, int hands) {
    int mixed = round * GOLDEN_RATIO;
    return rotate(card, (mixed ^ mixed >>> 15) * 0x85eb_ca6b, hands);
  }

  /** Moves a card on by a fraction of a turn, which is given in 32 bits. */
  private static int rotate(int card, int fraction, int hands) {
    int hand = card + (int) ((Integer.toUnsignedLong(fraction) * hands) >>> 32);
    return hand >= hands ? hand - hands : hand;
  }
}
