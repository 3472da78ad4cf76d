package org.simt.timing.lsu;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.simt.memory.cache.LineState;
import org.simt.memory.cache.Lines;
import org.simt.memory.cache.SectoredCache;
import org.simt.memory.network.Request;
import org.simt.memory.policy.ReplacementPolicy;

/**
 * An SM's data cache. It writes through, global and local memory alike, and keeps what it writes. A
 * read of a sector that is on its way is a hit that waits.
 */
final class L1Cache {
  private final LsuSpec.L1 spec;
  private final ReplacementPolicy.Factory replacement;
  private final CrossbarPort port;
  private final CurrentInstruction instruction;

  /** By their sets, the tags of each size used so far: kernels often alternate between a few. */
  private final Map<Integer, SectoredCache> tagsBySize = new HashMap<>();

  private int sharedBytes = -1;
  private int sets;
  private @Nullable SectoredCache tags;
  private @Nullable L1Listener listener;

  L1Cache(
      LsuSpec.L1 spec,
      ReplacementPolicy.Factory replacement,
      CrossbarPort port,
      CurrentInstruction instruction) {
    this.spec = spec;
    this.replacement = replacement;
    this.port = port;
    this.instruction = instruction;
    carveOut(0);
  }

  void listen(@Nullable L1Listener listener) {
    this.listener = listener;
  }

  /** Gives shared memory its part, which empties the cache if that changes. */
  void carveOut(int sharedBytes) {
    if (sharedBytes != this.sharedBytes) {
      this.sharedBytes = sharedBytes;
      sets = SectoredCache.setsFor((spec.bytes() - sharedBytes) / Lines.LINE_BYTES, spec.ways());
      port.limitReads(sets * spec.ways());
      invalidate();
      tags = null;
    }
  }

  void invalidate() {
    if (tags != null) {
      tags.clear();
    }
  }

  /** Reads sectors of a line, and returns those that missed. */
  int read(long cycle, int line, int sectors, int tailCycles, boolean streaming) {
    SectoredCache cache = tags();
    int slot = slotFor(cache, line, !streaming);
    int state = cache.state(slot);
    int due = 0;
    if (LineState.pending(state)) {
      due = port.sectorsDue(LineState.miss(state), line, instruction.issueCycle);
      if ((due & sectors) != 0) {
        port.await(LineState.miss(state), tailCycles, instruction);
      } else if (due == 0) {
        state = LineState.arrived(state);
      }
    }
    int missing = sectors & ~LineState.valid(state);
    if (missing != 0) {
      long request = Request.read(missing, instruction.gridTag);
      int miss = port.ask(cycle, line, request, missing | due, instruction);
      port.await(miss, tailCycles, instruction);
      state = LineState.withMiss(LineState.withValid(state, missing), miss);
    }
    cache.setState(slot, state);
    if (listener != null) {
      report(listener, Integer.toUnsignedLong(line), missing == 0);
    }
    return missing;
  }

  /**
   * Notes a write on its way through, and returns the sectors that the cache lacked. Hardware keeps
   * the bytes written; here the whole sector counts as kept.
   */
  int write(int line, int sectors) {
    SectoredCache cache = tags();
    int slot = slotFor(cache, line, true);
    int state = cache.state(slot);
    cache.setState(slot, LineState.withValid(state, sectors));
    return sectors & ~LineState.valid(state);
  }

  /** Forgets sectors that are changed in L2 without passing through here. */
  void drop(int line, int sectors) {
    if (tags != null) {
      int slot = tags.find(tags.setOf(line), line);
      if (slot != SectoredCache.ABSENT) {
        tags.setState(slot, LineState.withoutValid(tags.state(slot), sectors));
      }
    }
  }

  private void report(L1Listener to, long line, boolean hit) {
    if (hit) {
      to.hit(instruction.warpSlot, line);
    } else {
      to.missed(instruction.warpSlot, line);
    }
  }

  private int slotFor(SectoredCache cache, int line, boolean expectsReuse) {
    int set = cache.setOf(line);
    int slot = cache.find(set, line);
    if (slot != SectoredCache.ABSENT) {
      if (expectsReuse) {
        cache.touch(set, slot);
      }
      return slot;
    }
    slot = cache.insert(set, line);
    cache.setState(slot, LineState.withMark(LineState.BLANK, instruction.warpSlot));
    if (listener != null && cache.evictedState() != LineState.EMPTY) {
      listener.evicted(
          LineState.mark(cache.evictedState()), Integer.toUnsignedLong(cache.evictedLine()));
    }
    return slot;
  }

  private SectoredCache tags() {
    if (tags == null) {
      tags = tagsBySize.get(sets);
      if (tags == null) {
        tags = new SectoredCache(sets, spec.ways(), replacement.create(sets, spec.ways()));
        tagsBySize.put(sets, tags);
      }
    }
    return tags;
  }
}
