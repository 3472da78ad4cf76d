package org.simt.check;

import java.util.BitSet;
import org.simt.execute.program.Program;
import org.simt.execute.program.WrittenStep;
import org.simt.execute.warp.MemoryAccess;

/**
 * Tells which bytes a {@linkplain MemoryAccess#mayBeWidened widened} atomic is meant for, so that
 * other threads may use the rest of its word as they please. An atomic whose address was not
 * rounded down is meant for all of its bytes.
 */
final class NarrowAtomics {
  private final Stamps stamps;
  private final int[] bytesAt;
  private final BitSet rounded = new BitSet();
  private final MemoryAccess part = new MemoryAccess();

  NarrowAtomics(Program program, Stamps stamps) {
    this.stamps = stamps;
    bytesAt =
        program.instructions().stream().mapToInt(at -> at.operation().accessBytes()).toArray();
    for (int pc = 0; pc < bytesAt.length; pc++) {
      rounded.set(
          pc, program.instructions().get(pc).written().stream().anyMatch(WrittenStep::isRounded));
    }
  }

  /** Whether it matters which bytes of its word an access changes. */
  boolean concern(int pc, MemoryAccess access) {
    return access.isSelective && rounded.get(pc);
  }

  /** One lane's access, cut to the byte or aligned half that it can change. It lasts one call. */
  MemoryAccess changedBy(MemoryAccess access, int lane) {
    int changed = access.changeableBytes[lane];
    boolean narrow = Integer.bitCount(changed) == 1 || changed == 0b0011 || changed == 0b1100;
    part.setNature(access.kind, access.space, access.caching, access.scope);
    part.rank = access.rank;
    part.bytes = narrow ? Integer.bitCount(changed) : access.bytes;
    part.addresses[lane] = access.address(lane);
    part.setAddresses(
        part.addresses, narrow ? Integer.numberOfTrailingZeros(changed) : 0, 1 << lane);
    return part;
  }

  /**
   * Whether one access is an atomic read that may only be passing over what the other, a narrower
   * one, writes. Nothing says which of its bytes a load is meant for.
   */
  boolean passesOver(long read, long write) {
    Manner manner = stamps.manner(read);
    int readBytes = bytesAt[stamps.pc(read)];
    int writtenBytes = bytesAt[stamps.pc(write)];
    return manner == Manner.strong(manner.scope(), true)
        && rounded.get(stamps.pc(read))
        && readBytes <= Integer.BYTES
        && writtenBytes > 0
        && writtenBytes < readBytes;
  }
}
