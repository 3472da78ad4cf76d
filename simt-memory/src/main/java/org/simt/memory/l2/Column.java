package org.simt.memory.l2;

import java.util.function.IntFunction;
import org.simt.memory.cache.LineState;
import org.simt.memory.cache.Lines;
import org.simt.memory.cache.MissTable;
import org.simt.memory.cache.SectoredCache;
import org.simt.memory.network.AddressMap;
import org.simt.memory.network.Port;
import org.simt.memory.network.Request;
import org.simt.memory.policy.DramScheduler;
import org.simt.memory.policy.ReplacementPolicy;

/**
 * The partitions that serve one column of the address space, one on each side of the chip. A
 * request goes to the slice on its SM's side, and from there to the line's home if that is the
 * other. A read leaves a copy in the near slice; writes and atomics are performed at the home.
 *
 * <p>A request takes its place at each port on its way at once, and is as late as the slowest.
 */
final class Column {
  private final Floorplan floorplan;
  private final L2Timing timing;
  private final int fetchBytes;
  private final MemoryPartition[] sides;
  private final Port link;
  private final TrafficTable traffic;
  private final MissTable.Listener replies;

  /** The earliest cycle at which the ports that the current request has passed let it go on. */
  private long served;

  Column(
      PartitionSpec spec,
      int number,
      IntFunction<ReplacementPolicy> replacement,
      IntFunction<DramScheduler> scheduling,
      TrafficTable traffic,
      MissTable.Listener replies) {
    this.floorplan = spec.floorplan();
    this.timing = spec.timing();
    this.fetchBytes = spec.l2().fetchBytes();
    this.traffic = traffic;
    this.replies = replies;
    link = new Port(timing.linkFlitCycles());
    sides = new MemoryPartition[spec.l2().sides()];
    for (int side = 0; side < sides.length; side++) {
      int index = number * sides.length + side;
      sides[side] =
          new MemoryPartition(
              spec, index, replacement.apply(index), scheduling.apply(index), traffic, replies);
    }
  }

  void receive(long cycle, long target, long request) {
    MemoryPartition near = sides[floorplan.side(Request.sm(request))];
    MemoryPartition home = sides[AddressMap.side(Request.home(request))];
    served = cycle;
    if (Request.isRemote(request)) {
      // Its SM adds the time of the link.
      replies.ready(request, cycle);
    } else if (Request.kind(request) == Request.READ) {
      read(cycle, Request.line(target), request, near, home);
    } else {
      write(cycle, target, request, near, home);
    }
  }

  void advance(long endCycle) {
    for (MemoryPartition partition : sides) {
      partition.channel.advance(endCycle);
    }
  }

  void flush() {
    for (MemoryPartition partition : sides) {
      partition.flush();
    }
  }

  private void read(
      long cycle, int line, long request, MemoryPartition near, MemoryPartition home) {
    int sectors = Request.sectors(request);
    int set = near.tags.setOf(line);
    int slot = near.slotFor(cycle, set, line, request);
    int before = near.tags.state(slot);
    int missing = sectors & ~LineState.valid(before);
    boolean awaitsDram = (home.sectorsDue(before, line, cycle) & sectors) != 0;
    if (missing != 0 || !near.coalescer.joins(cycle, line, request, awaitsDram)) {
      noSoonerThan(near.tagPort.reserve(cycle, 1));
      noSoonerThan(near.replyPort.reserve(cycle, Integer.bitCount(sectors)));
      traffic.add(request, Traffic.READ_SECTORS, Integer.bitCount(sectors));
      traffic.add(request, Traffic.READ_SECTOR_HITS, Integer.bitCount(sectors & ~missing));
      traffic.addLookup(request, sectors, missing);
      if (missing != 0 && near == home) {
        home.fetch(cycle, slot, missing, request);
      } else if (missing != 0) {
        int copied = Lines.widen(missing, fetchBytes);
        near.tags.setState(slot, copy(cycle, set, line, copied, request, home, before));
        request = Request.far(request);
      }
      near.coalescer.open(line, request, served + timing.distanceCycles(request));
    }
    int state = near.tags.state(slot);
    int due = home.sectorsDue(state, line, cycle);
    if ((due & sectors) != 0) {
      home.await(LineState.miss(state), near == home ? request : Request.far(request), served);
      return;
    }
    if (due == 0 && LineState.pending(state)) {
      near.tags.setState(slot, LineState.arrived(state));
    }
    replies.ready(request, served);
  }

  /** Reads sectors at their home, and returns the new state of the copy on the other side. */
  private int copy(
      long cycle, int set, int line, int sectors, long request, MemoryPartition home, int state) {
    noSoonerThan(home.tagPort.reserve(cycle, 1));
    noSoonerThan(link.reserve(cycle, Integer.bitCount(sectors)));
    traffic.add(request, Traffic.FABRIC_SECTORS, Integer.bitCount(sectors));
    int slot = home.slotFor(cycle, set, line, request);
    home.read(cycle, slot, sectors, request);
    int homeState = home.tags.state(slot);
    home.tags.setState(slot, LineState.withMark(homeState, 1));
    int copy = LineState.withValid(state, sectors);
    return LineState.pending(homeState)
        ? LineState.withMiss(copy, LineState.miss(homeState))
        : copy;
  }

  /** Performs a write or an atomic. */
  private void write(
      long cycle, long target, long request, MemoryPartition near, MemoryPartition home) {
    boolean atomic = Request.kind(request) != Request.WRITE;
    int line = Request.line(target);
    int sectors = Request.sectors(request);
    int moved = atomic ? Request.operations(request) : Integer.bitCount(sectors);
    noSoonerThan(near.requestPort.reserve(cycle, Request.flits(request)));
    noSoonerThan(home.tagPort.reserve(cycle, Request.packets(request)));
    if (near != home) {
      cross(cycle, request, moved, near);
      request = Request.far(request);
    }
    home.beginWrite();
    int set = home.tags.setOf(line);
    int slot = home.slotFor(cycle, set, line, request);
    if (atomic) {
      home.read(cycle, slot, sectors, request);
      noSoonerThan(near.replyPort.reserve(cycle, Request.replySectors(request)));
      noSoonerThan(home.atomicUnit.execute(cycle, line, request));
      traffic.add(request, Traffic.SECTOR_HITS, moved - Integer.bitCount(sectors));
    } else {
      traffic.add(request, Traffic.WRITE_SECTORS, moved);
      traffic.add(request, Traffic.SECTOR_HITS, moved);
    }
    home.write(cycle, set, slot, Request.words(target), request);
    int state = home.tags.state(slot);
    // A write from the other side passes through the copy there, and so keeps it up to date.
    if (LineState.mark(state) != 0 && (atomic || near == home)) {
      invalidateCopy(home, set, slot, sectors);
    }
    if (atomic && (home.sectorsDue(state, line, cycle) & sectors) != 0) {
      home.await(LineState.miss(state), request, served);
    } else {
      home.endWrite(request, served);
    }
  }

  /** Takes a write or an atomic to the other side, and an atomic's old values back. */
  private void cross(long cycle, long request, int sectors, MemoryPartition near) {
    int passes = Request.packets(request);
    if (Request.kind(request) == Request.ATOMIC) {
      noSoonerThan(link.reserve(cycle, sectors));
      passes *= 2;
    }
    noSoonerThan(near.tagPort.reserve(cycle, passes));
    noSoonerThan(link.reserve(cycle, Request.flits(request)));
    traffic.add(request, Traffic.FABRIC_SECTORS, sectors);
    traffic.add(request, Traffic.SECTOR_HITS, sectors);
  }

  private void invalidateCopy(MemoryPartition home, int set, int homeSlot, int sectors) {
    SectoredCache copies = sides[sides[0] == home ? 1 : 0].tags;
    int slot = copies.find(set, home.tags.line(homeSlot));
    if (slot != SectoredCache.ABSENT) {
      copies.setState(slot, LineState.withoutValid(copies.state(slot), sectors));
    }
  }

  private void noSoonerThan(long cycle) {
    served = Math.max(served, cycle);
  }
}
