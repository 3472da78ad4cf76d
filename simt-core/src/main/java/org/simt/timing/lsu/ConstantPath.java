package org.simt.timing.lsu;

import org.simt.execute.warp.MemoryAccess;
import org.simt.memory.cache.ReadOnlyCache;
import org.simt.memory.shared.Banks;

/** Takes loads of constant space through the constant cache, which serves one address at a time. */
final class ConstantPath {
  private static final int LINE_BYTES = 64;
  private static final int WAYS = 4;

  /** The second level holds all of constant space, in lines of its own size. */
  private static final int SECOND_LEVEL_BYTES = 64 * 1024;

  private static final int SECOND_LEVEL_LINE_BYTES = 256;

  private final LsuSpec.Constant spec;
  private final MemoryPipe pipe;
  private final CurrentInstruction instruction;
  private final ReadOnlyCache cache;
  private long freeAt;

  ConstantPath(LsuSpec.Constant spec, MemoryPipe pipe, CurrentInstruction instruction) {
    this.spec = spec;
    this.pipe = pipe;
    this.instruction = instruction;
    ReadOnlyCache secondLevel =
        new ReadOnlyCache(
            SECOND_LEVEL_BYTES, SECOND_LEVEL_LINE_BYTES, WAYS, spec.coldCycles(), null);
    cache = new ReadOnlyCache(spec.bytes(), LINE_BYTES, WAYS, spec.missCycles(), secondLevel);
  }

  void access(MemoryAccess access) {
    freeAt = pipe.leaveAt(Math.max(instruction.issueCycle, freeAt));
    if (access.pattern == MemoryAccess.Pattern.UNIFORM) {
      serve(access.base);
      return;
    }
    long[] addresses = pipe.addresses(access);
    for (int waiting = access.lanes; waiting != 0; ) {
      long address = addresses[Integer.numberOfTrailingZeros(waiting)];
      serve(address);
      waiting &= ~Banks.lanesAt(address, addresses, waiting);
    }
  }

  long fetch(long address, long now) {
    return cache.readyAt(address, now);
  }

  void invalidate() {
    cache.clear();
  }

  private void serve(long address) {
    instruction.readyNoSoonerThan(cache.readyAt(address, freeAt) + spec.latencyCycles());
    freeAt += spec.addressCycles();
  }
}
