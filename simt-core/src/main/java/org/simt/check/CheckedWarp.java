package org.simt.check;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.simt.execute.warp.Lanes;
import org.simt.execute.warp.MemoryAccess;

/** What the checks remember about a warp while it runs. */
final class CheckedWarp {
  final EarlyEvents early;

  /** Its accesses since its last barrier. */
  int progress;

  /** Those that have made a volatile load, other than a poll, since their last fence or barrier. */
  int lanesThatReadVolatile;

  int lanesPastClusterBarrier;

  /** For each lane that has made a bulk store, its groups from then on. */
  final @Nullable Channel[] bulkGroups = new Channel[Lanes.COUNT];

  private long polledAddress = -1;
  private int[] writtenLocalBytes = {};
  private @Nullable CopiesInFlight copies;
  private MaskCheck.@Nullable Calls calls;
  private @Nullable RegistersInFlight registersInFlight;
  private final Map<Integer, MemoryAccess> aggregatedAtomics = new HashMap<>();
  private long fatalRank = Long.MAX_VALUE;
  private int fatalLanes;

  CheckedWarp(ArrayDeque<EarlyEvents.Event> spareEvents) {
    early = new EarlyEvents(spareEvents);
  }

  /** The access of all lanes at a pc where one makes the atomic, kept until its result comes. */
  MemoryAccess aggregatedAtomic(int pc) {
    return aggregatedAtomics.computeIfAbsent(pc, key -> new MemoryAccess());
  }

  /** Notes an early event that will end the launch. */
  void noteFatal(long rank, int lanes) {
    fatalLanes |= lanes;
    fatalRank = Math.min(fatalRank, rank);
  }

  /** Only the path that made the event is stopped by it: another may run meanwhile. */
  long fatalRank(int lanes) {
    return (lanes & fatalLanes) == 0 ? Long.MAX_VALUE : fatalRank;
  }

  /** For each byte of local memory up to at least {@code end}, the lanes that have written it. */
  int[] writtenLocalBytes(int end) {
    if (writtenLocalBytes.length < end) {
      writtenLocalBytes = Arrays.copyOf(writtenLocalBytes, 2 * end);
    }
    return writtenLocalBytes;
  }

  /** Returns the load's manner: a flag stays one after its poll, as when a ticket lock is freed. */
  Manner noteVolatileLoad(MemoryAccess access, Manner manner) {
    long address = access.space.windowBase() + access.lowest();
    if (manner == Manner.STRONG_READ || address == polledAddress) {
      polledAddress = address;
      return Manner.STRONG_READ;
    }
    lanesThatReadVolatile |= access.lanes;
    return manner;
  }

  CopiesInFlight copies() {
    if (copies == null) {
      copies = new CopiesInFlight();
    }
    return copies;
  }

  RegistersInFlight registersInFlight() {
    if (registersInFlight == null) {
      registersInFlight = new RegistersInFlight();
    }
    return registersInFlight;
  }

  MaskCheck.Calls calls() {
    if (calls == null) {
      calls = new MaskCheck.Calls();
    }
    return calls;
  }
}
