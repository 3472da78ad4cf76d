package org.simt.execute.warp;

import java.util.Arrays;
import org.simt.execute.tensormap.TensorMap;

/**
 * One thread's bulk or tensor copy, cut into <i>pieces</i>. A piece is a run of bytes within one
 * 128-byte line of each memory, which is how the TMA cuts it too. An SM has one of these, which
 * each copy fills in afresh, so whoever is shown it must copy what it wants to keep.
 */
public final class BulkCopy {
  /** Where the bytes go. */
  public enum Route {
    /** From global memory to the shared memory of {@link #ranks}. */
    LOAD,
    /** From the block's shared memory to global memory. Its thread's next bulk group ends it. */
    STORE,
    /** From the block's shared memory to that of the one block in {@link #ranks}. */
    SEND,
    /** From global memory to L2. It has no shared memory, and nothing waits for it. */
    PREFETCH
  }

  /** Sizes and addresses are multiples of this, and a swizzle moves chunks of it. */
  public static final int CHUNK_BYTES = 16;

  public static final int LINE_BYTES = 128;

  /** The {@link #address} of a piece outside its tensor: a load fills it, and a store skips it. */
  public static final long OUTSIDE = -1;

  /** The {@link #mapAddress} of a copy that has no tensor map. */
  public static final long NO_MAP = 0;

  public Route route = Route.LOAD;

  /** The thread that issued it. */
  public int lane;

  /** Whether it updates its target atomically, and whether in floating point. */
  public boolean reduces;

  public boolean floating;

  /** One bit for each block of the cluster that a load or a send writes to. */
  public int ranks;

  /** The offset, in each of those blocks, of the mbarrier that counts {@link #countedBytes}. */
  public int barrier;

  /** All its bytes, inside the tensor or not. */
  public int countedBytes;

  public Caching caching = Caching.NORMAL;
  public long l2Policy;

  /** The generic address that {@link #map} was read from. */
  public long mapAddress;

  public final TensorMap map = new TensorMap();

  /** Where its box starts in each dimension. A walk over the box moves them. */
  public final long[] coordinates = new long[TensorMap.MAX_RANK];

  /** What an im2col load adds to each pixel's place in each dimension of the image. */
  public final int[] offsets = new int[TensorMap.MAX_RANK - 2];

  private int swizzleMask;
  private long[] addresses = {};
  private int[] sharedOffsets = {};
  private int[] sizes = {};
  private int pieces;

  /** Starts with no pieces, and this swizzle of shared memory. */
  public void clear(int swizzleBytes) {
    pieces = 0;
    countedBytes = 0;
    swizzleMask = Math.max(swizzleBytes - CHUNK_BYTES, 0);
  }

  /** Adds bytes that follow each other in both memories, before the swizzle. */
  public void add(long address, int sharedOffset, int bytes) {
    countedBytes += bytes;
    for (int done = 0, size; done < bytes; done += size) {
      long at = address == OUTSIDE ? OUTSIDE : address + done;
      int used = Math.max(at == OUTSIDE ? 0 : inLine(at), inLine(sharedOffset + done));
      size = Math.min(bytes - done, LINE_BYTES - used);
      if (pieces == sizes.length) {
        grow();
      }
      addresses[pieces] = at;
      sharedOffsets[pieces] = sharedOffset + done;
      sizes[pieces++] = size;
    }
  }

  public int pieces() {
    return pieces;
  }

  /** A piece's global address, or {@link #OUTSIDE}. For a send, its offset in the sender. */
  public long address(int piece) {
    return addresses[piece];
  }

  /** Gives a piece the address that its own is an alias of, or leaves it out. */
  public void setAddress(int piece, long address) {
    addresses[piece] = address;
  }

  /** A piece's size. Only where a load meets the end of a tensor's row is it not whole chunks. */
  public int bytes(int piece) {
    return sizes[piece];
  }

  /** Where a byte of a piece lies in shared memory; for a send, in the receiver's. */
  public int sharedOffset(int piece, int index) {
    int plain = sharedOffsets[piece] + index;
    return plain ^ ((plain >>> 3) & swizzleMask);
  }

  /** Tells each block that it wrote to that its bytes have arrived. */
  void signal(Signal signal, Warp warp) {
    for (int rest = ranks; rest != 0; rest &= rest - 1) {
      int rank = Integer.numberOfTrailingZeros(rest);
      signal.send(warp, lane, warp.block().addressIn(rank, barrier), countedBytes);
    }
  }

  private static int inLine(long address) {
    return (int) address & (LINE_BYTES - 1);
  }

  private void grow() {
    int capacity = Math.max(64, 2 * pieces);
    addresses = Arrays.copyOf(addresses, capacity);
    sharedOffsets = Arrays.copyOf(sharedOffsets, capacity);
    sizes = Arrays.copyOf(sizes, capacity);
  }
}
