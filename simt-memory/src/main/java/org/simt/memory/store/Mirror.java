package org.simt.memory.store;

import static org.simt.memory.store.Allocation.PAGE_BYTES;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The pages that kernels have fetched of an allocation whose bytes live elsewhere. Their owner may
 * write some bytes while a kernel writes their neighbours, so only written bytes go back.
 */
public final class Mirror {
  /** Moves all the remaining bytes of a buffer from or to an offset in the true memory. */
  public interface Copy {
    /** Does so, or throws. */
    void move(long offset, ByteBuffer bytes);
  }

  private record Page(int index, int[] words, BitSet writtenBytes) {}

  /** With more runs of written bytes than this, it pays to write a page back in one piece. */
  private static final int FEW_RUNS = 32;

  private final long sizeBytes;
  private final Copy reader;
  private final Copy writer;
  private final BooleanSupplier ownerIsStill;
  private final AtomicReferenceArray<@Nullable Page> pages;
  private final List<Page> fetched = new ArrayList<>();

  /** The mirrors of the machine that have pages. Fetches hold its lock. */
  private final Set<Mirror> inUse;

  /** The words of the last page, once it has to keep what strays wrote past the end. */
  private int @Nullable [] fullLastPage;

  Mirror(
      long sizeBytes, Copy reader, Copy writer, BooleanSupplier ownerIsStill, Set<Mirror> inUse) {
    this.sizeBytes = sizeBytes;
    this.reader = reader;
    this.writer = writer;
    this.ownerIsStill = ownerIsStill;
    this.inUse = inUse;
    pages = new AtomicReferenceArray<>(Allocation.pagesFor(sizeBytes));
  }

  /** Returns a page, which its first user fetches. Any number of threads may ask at once. */
  int[] page(int index) {
    Page page = pages.get(index);
    return (page != null ? page : fetch(index)).words;
  }

  /** Notes that a kernel has written bytes of one page. */
  void noteWritten(long offset, int bytes) {
    Page page = pages.get((int) (offset / PAGE_BYTES));
    if (page != null) {
      int start = (int) (offset % PAGE_BYTES);
      page.writtenBytes.set(start, start + bytes);
    }
  }

  void fillLastPage() {
    synchronized (inUse) {
      if (fullLastPage == null) {
        Page brief = pages.get(pages.length() - 1);
        fullLastPage = Allocation.newPage(PAGE_BYTES);
        if (brief != null) {
          System.arraycopy(brief.words, 0, fullLastPage, 0, brief.words.length);
          Page full = new Page(brief.index, fullLastPage, brief.writtenBytes);
          pages.set(brief.index, full);
          fetched.replaceAll(page -> page.index == full.index ? full : page);
        }
      }
    }
  }

  void read(long offset, ByteBuffer target) {
    settle();
    reader.move(offset, target.slice());
    target.position(target.limit());
  }

  void write(long offset, ByteBuffer source) {
    settle();
    writer.move(offset, source.slice());
    source.position(source.limit());
  }

  void clear() {
    ByteBuffer zeros = ByteBuffer.allocate(bytesOf(0));
    for (int index = 0; index < pages.length(); index++) {
      write(offsetOf(index), zeros.clear().limit(bytesOf(index)));
    }
  }

  /** Writes back what kernels wrote, forgets every page, and returns how many there were. */
  int settle() {
    List<Page> dropped = drop();
    dropped.forEach(this::writeBack);
    return dropped.size();
  }

  private Page fetch(int index) {
    synchronized (inUse) {
      Page page = pages.get(index);
      if (page == null) {
        boolean isLast = index == pages.length() - 1;
        int[] words =
            isLast && fullLastPage != null ? fullLastPage : Allocation.newPage(bytesOf(index));
        ByteBuffer bytes = toBytes(words);
        reader.move(offsetOf(index), bytes.slice(0, bytesOf(index)));
        bytes.asIntBuffer().get(words);
        page = new Page(index, words, new BitSet());
        pages.set(index, page);
        fetched.add(page);
        inUse.add(this);
      }
      return page;
    }
  }

  /** Forgets every page, and returns them. */
  List<Page> drop() {
    List<Page> dropped = List.copyOf(fetched);
    dropped.forEach(page -> pages.set(page.index, null));
    fetched.clear();
    inUse.remove(this);
    return dropped;
  }

  private void writeBack(Page page) {
    BitSet written = page.writtenBytes;
    if (written.isEmpty()) {
      return;
    }
    ByteBuffer bytes = toBytes(page.words);
    long offset = offsetOf(page.index);
    written.clear(bytesOf(page.index), PAGE_BYTES);
    if (hasManyRuns(written) && ownerIsStill.getAsBoolean()) {
      ByteBuffer merged = ByteBuffer.allocate(written.length());
      reader.move(offset, merged);
      written.stream().forEach(at -> merged.put(at, bytes.get(at)));
      writer.move(offset, merged.clear());
      return;
    }
    for (int start = written.nextSetBit(0); start >= 0; ) {
      int end = written.nextClearBit(start);
      writer.move(offset + start, bytes.slice(start, end - start));
      start = written.nextSetBit(end);
    }
  }

  private static boolean hasManyRuns(BitSet written) {
    int start = written.nextSetBit(0);
    for (int runs = 0; runs < FEW_RUNS && start >= 0; runs++) {
      start = written.nextSetBit(written.nextClearBit(start));
    }
    return start >= 0;
  }

  private int bytesOf(int index) {
    return (int) Math.min(PAGE_BYTES, sizeBytes - offsetOf(index));
  }

  private static long offsetOf(int index) {
    return (long) index * PAGE_BYTES;
  }

  private static ByteBuffer toBytes(int[] words) {
    ByteBuffer bytes = ByteBuffer.allocate(words.length * Integer.BYTES);
    bytes.order(ByteOrder.LITTLE_ENDIAN).asIntBuffer().put(words);
    return bytes;
  }
}
