package org.simt.memory.store;

import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * A named range of device memory and its contents.
 *
 * <p>The host copies bytes in and out by offset. Kernels reach the little-endian 32-bit words of a
 * page directly, by address, after they have checked it with {@link #contains}. An allocation
 * starts on a page boundary, so no aligned access, and no cache line, spans two pages.
 */
public final class Allocation {
  private static final int PAGE_SHIFT = 16;

  /** The size of a page. */
  public static final int PAGE_BYTES = 1 << PAGE_SHIFT;

  /** The last page is cut short, but only to a whole number of cache lines of this size. */
  public static final int LINE_BYTES = 128;

  /** How many pages before its first and after its last are there for accesses that stray. */
  static final int MARGIN_PAGES = 2;

  /** Stands in for every page that has not been written. */
  private static final int[] ZERO_PAGE = new int[PAGE_BYTES / Integer.BYTES];

  private final DeviceMemory home;
  private final int ordinal;
  private final long address;
  private final long sizeBytes;
  private final ByteRanges hostWrites = new ByteRanges();
  private String name;
  private int[][] pages;
  private @Nullable Map<Integer, int[]> margins;
  private volatile boolean lastPageIsFull;
  private @Nullable Mirror mirror;
  private boolean freed;

  Allocation(DeviceMemory home, int ordinal, String name, long address, long sizeBytes) {
    this.home = home;
    this.ordinal = ordinal;
    this.name = name;
    this.address = address;
    this.sizeBytes = sizeBytes;
    this.pages = new int[pagesFor(sizeBytes)][];
    Arrays.fill(pages, ZERO_PAGE);
  }

  /** Returns the memory whose capacity it takes. */
  public DeviceMemory home() {
    return home;
  }

  /** Returns how many allocations were made before this one, modulo 2^32. */
  public int ordinal() {
    return ordinal;
  }

  /** Returns what messages call this allocation. */
  public String name() {
    return name;
  }

  /** Changes what messages call this allocation. */
  public void rename(String name) {
    this.name = name;
  }

  /** Returns the address of the first byte. */
  public long address() {
    return address;
  }

  /** Returns the size that was asked for; bounds are exact. */
  public long sizeBytes() {
    return sizeBytes;
  }

  /** Returns whether this allocation has been freed. */
  public boolean isFreed() {
    return freed;
  }

  /**
   * Returns whether the {@code bytes} that begin at address {@code start} are all within bounds.
   */
  public boolean contains(long start, long bytes) {
    long offset = start - address;
    return offset >= 0 && offset <= sizeBytes - bytes;
  }

  /** Returns the index, within its page, of the word that holds an address. */
  public static int wordInPage(long address) {
    return ((int) address & (PAGE_BYTES - 1)) >>> 2;
  }

  /** Returns the page that holds an address. It may be shared, and must not be written. */
  public int[] pageForReading(long at) {
    int index = pageOf(at);
    if (isMargin(index)) {
      return margins == null ? ZERO_PAGE : margins.getOrDefault(index, ZERO_PAGE);
    }
    return mirror == null ? pages[index] : mirror.page(index);
  }

  /** Returns the page that holds an address, making it if this is its first write. */
  public int[] pageForWriting(long at) {
    int[] page = pageForReading(at);
    return page != ZERO_PAGE ? page : makePage(pageOf(at));
  }

  /**
   * Gives the last page its full size, before an access strays past the end. Other threads may read
   * meanwhile.
   */
  public void fillLastPage() {
    if (!lastPageIsFull) {
      growLastPage();
    }
  }

  /**
   * Makes the bytes those of another memory from now on. All count as written by the host. Kernels
   * work on copies of its pages until the next {@linkplain DeviceMemory#exchange exchange}.
   *
   * @param ownerIsStill whether nothing else can write that memory just now
   */
  public void mirror(Mirror.Copy reader, Mirror.Copy writer, BooleanSupplier ownerIsStill) {
    if (mirror != null) {
      throw new IllegalStateException(name + " is mirrored already");
    }
    clear();
    mirror = new Mirror(sizeBytes, reader, writer, ownerIsStill, home.mirrorsInUse());
    lastPageIsFull = false;
  }

  /** Returns whether kernels must {@linkplain #noteWritten note} what they write. */
  public boolean isMirrored() {
    return mirror != null;
  }

  /** Notes that a kernel has written bytes of one page. */
  public void noteWritten(long at, int bytes) {
    if (mirror != null && !isMargin(pageOf(at))) {
      mirror.noteWritten(at - address, bytes);
    }
  }

  /** Returns whether anything has been written to the page that holds an address. */
  public boolean hasPage(long at) {
    return pages[pageOf(at)] != ZERO_PAGE;
  }

  /** Copies the remaining bytes of {@code source} from the host, and consumes them. */
  public void write(long offset, ByteBuffer source) {
    checkRange(offset, source.remaining());
    if (mirror != null) {
      mirror.write(offset, source);
      return;
    }
    hostWrites.add(offset, offset + source.remaining());
    for (long at = address + offset; source.hasRemaining(); ) {
      int[] page = pageForWriting(at);
      int words = wholeWords(at, source.remaining());
      if (words > 0) {
        littleEndian(source).asIntBuffer().get(page, wordInPage(at), words);
        source.position(source.position() + words * Integer.BYTES);
        at += (long) words * Integer.BYTES;
      } else {
        int word = wordInPage(at);
        int shift = bitInWord(at++);
        page[word] = (page[word] & ~(0xff << shift)) | ((source.get() & 0xff) << shift);
      }
    }
  }

  /** Copies bytes to the host until {@code target} is full. */
  public void read(long offset, ByteBuffer target) {
    checkRange(offset, target.remaining());
    if (mirror != null) {
      mirror.read(offset, target);
      return;
    }
    for (long at = address + offset; target.hasRemaining(); ) {
      int[] page = pageForReading(at);
      int words = wholeWords(at, target.remaining());
      if (words > 0) {
        littleEndian(target).asIntBuffer().put(page, wordInPage(at), words);
        target.position(target.position() + words * Integer.BYTES);
        at += (long) words * Integer.BYTES;
      } else {
        target.put((byte) (page[wordInPage(at)] >>> bitInWord(at)));
        at++;
      }
    }
  }

  /** Sets every byte to zero. It counts as a write by the host, and takes no host memory. */
  public void clear() {
    checkRange(0, sizeBytes);
    if (mirror != null) {
      mirror.clear();
    }
    Arrays.fill(pages, ZERO_PAGE);
    hostWrites.add(0, sizeBytes);
  }

  /** Returns whether the host has written any of the {@code bytes} at address {@code start}. */
  public boolean isAnyWrittenByHost(long start, long bytes) {
    return hostWrites.overlaps(start - address, start - address + bytes);
  }

  /** Returns whether the host has written every byte. */
  public boolean isAllWrittenByHost() {
    return hostWrites.covers(0, sizeBytes);
  }

  @Override
  public String toString() {
    return name + " (" + sizeBytes + (sizeBytes == 1 ? " byte)" : " bytes)");
  }

  /** Returns how far an address is outside this allocation, as an unsigned number. */
  long distanceTo(long at) {
    return at < address ? address - at : Math.max(0, at - address - sizeBytes + 1);
  }

  /** Returns whether an address lies in its pages or its margins. */
  boolean isNear(long at) {
    long page = (at - address) >> PAGE_SHIFT;
    return page >= -MARGIN_PAGES && page < pages.length + MARGIN_PAGES;
  }

  void release() {
    freed = true;
    pages = new int[0][];
    margins = null;
    hostWrites.clear();
    if (mirror != null) {
      mirror.drop();
      mirror = null;
    }
  }

  static int pagesFor(long sizeBytes) {
    return Math.toIntExact((sizeBytes + PAGE_BYTES - 1) >>> PAGE_SHIFT);
  }

  static int[] newPage(int bytes) {
    return new int[((bytes + LINE_BYTES - 1) & -LINE_BYTES) / Integer.BYTES];
  }

  private int pageOf(long at) {
    return (int) ((at - address) >>> PAGE_SHIFT);
  }

  private boolean isMargin(int index) {
    return index < 0 || index >= pages.length;
  }

  private int[] makePage(int index) {
    if (isMargin(index)) {
      margins = margins == null ? new HashMap<>() : margins;
      return margins.computeIfAbsent(index, key -> newPage(PAGE_BYTES));
    }
    long bytes = Math.min(PAGE_BYTES, sizeBytes - ((long) index << PAGE_SHIFT));
    pages[index] = newPage(lastPageIsFull ? PAGE_BYTES : (int) bytes);
    return pages[index];
  }

  private synchronized void growLastPage() {
    int last = pages.length - 1;
    if (last >= 0 && mirror != null) {
      mirror.fillLastPage();
    } else if (last >= 0 && pages[last].length < ZERO_PAGE.length) {
      int[] full = Arrays.copyOf(pages[last], ZERO_PAGE.length);
      // A thread that sees the new page must see its words.
      VarHandle.releaseFence();
      pages[last] = full;
    }
    lastPageIsFull = true;
  }

  private void checkRange(long offset, long bytes) {
    if (freed) {
      throw new IllegalStateException(name + " has been freed");
    }
    Objects.checkFromIndexSize(offset, bytes, sizeBytes);
  }

  /** Returns how many whole words a copy can move before it ends or leaves the page. */
  private static int wholeWords(long at, int remainingBytes) {
    int bytesLeftInPage = PAGE_BYTES - ((int) at & (PAGE_BYTES - 1));
    return bitInWord(at) == 0 ? Math.min(remainingBytes, bytesLeftInPage) / Integer.BYTES : 0;
  }

  private static int bitInWord(long at) {
    return ((int) at & 3) * Byte.SIZE;
  }

  private static ByteBuffer littleEndian(ByteBuffer buffer) {
    return buffer.slice().order(ByteOrder.LITTLE_ENDIAN);
  }
}
