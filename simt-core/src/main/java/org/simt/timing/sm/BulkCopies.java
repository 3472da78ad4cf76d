package org.simt.timing.sm;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.simt.config.parameter.Settings;
import org.simt.config.parameter.TmaParameters;
import org.simt.execute.warp.BulkCopy;
import org.simt.execute.warp.Signal;
import org.simt.execute.warp.Warp;
import org.simt.profile.counter.Counter;
import org.simt.timing.lsu.LoadStoreUnit;
import org.simt.timing.lsu.TmaUnit;

/**
 * Joins an SM's warps to its {@link TmaUnit}. A warp keeps its slot until its copies are complete.
 * A load or a send then signals each of its blocks, and a store counts in a bulk group. The engine
 * runs as a signal that the SM sends itself, so an SM with no copies spends no time on it.
 */
final class BulkCopies implements Signal {
  /** One copy in flight. These are used again. */
  private final class Flight implements TmaUnit.Client {
    final List<SignalQueue.Entry> arrivals = new ArrayList<>();
    @Nullable WarpSlot slot;
    boolean stores;
    int batch;

    @Override
    public void completed(long cycle) {
      WarpSlot owner = requireNonNull(slot);
      for (int i = 0; i < arrivals.size(); i++) {
        signals.schedule(arrivals.get(i), Math.max(cycle, earliestSignal));
      }
      if (stores) {
        owner.bulkStores(signals).replied(batch, cycle + flushCycles);
      }
      owner.drainedAt = Math.max(owner.drainedAt, cycle);
      owner.awaitedReplies--;
      woken |= owner.awaiting == WarpSlot.Awaiting.REPLY ? owner.bit : 0;
      inFlight--;
      arrivals.clear();
      slot = null;
      spare.push(this);
    }
  }

  private final TmaUnit engine;
  private final ResidentWarps warps;
  private final SignalQueue signals;
  private final int flushCycles;
  private final int turnCycles;
  private final ArrayDeque<Flight> spare = new ArrayDeque<>();
  private boolean running;
  private int inFlight;
  private long woken;

  /** Within a window, the other SMs of a cluster may be a turn ahead of this one. */
  private long earliestSignal;

  BulkCopies(Settings gpu, LoadStoreUnit unit, ResidentWarps warps, SignalQueue signals) {
    this.warps = warps;
    this.signals = signals;
    engine = unit.tma();
    flushCycles = gpu.get(TmaParameters.FLUSH_CYCLES);
    turnCycles = unit.clusterNetwork().turnCycles();
  }

  void start(WarpSlot slot, BulkCopy copy, Signal signal) {
    Flight flight = spare.isEmpty() ? new Flight() : spare.pop();
    flight.slot = slot;
    flight.stores = copy.route == BulkCopy.Route.STORE;
    if (flight.stores) {
      flight.batch = slot.bulkStores(signals).open();
      slot.bulkStores(signals).addPending();
    }
    for (int rest = copy.ranks; rest != 0; rest &= rest - 1) {
      int barrier = slot.warp.block().addressIn(Integer.numberOfTrailingZeros(rest), copy.barrier);
      flight.arrivals.add(signals.hold(slot, signal, copy.lane, barrier, copy.countedBytes));
    }
    slot.awaitedReplies++;
    inFlight++;
    long room = engine.accept(copy, slot.warp, slot.grid.grid.tag(), warps.now, flight);
    slot.stallUntil(room, Counter.STALL_MIO_THROTTLE);
    if (!running) {
      runAt(warps.now + 1, slot.warp);
    }
  }

  /** A commit passes through the engine, so even an empty group takes time. */
  void commit(WarpSlot slot) {
    slot.bulkStores(signals).add(warps.now + flushCycles);
    slot.bulkStores(signals).commit(warps.now);
  }

  @Override
  public void send(Warp warp, int lane, int address, int amount) {
    earliestSignal = warps.now + turnCycles;
    runAt(engine.run(warps.now), warp);
    earliestSignal = 0;
  }

  private void runAt(long cycle, Warp warp) {
    running = cycle != TmaUnit.IDLE;
    if (running) {
      signals.receive(this, warp, warp.executing(), 0, 0, 0, cycle);
    }
  }

  boolean anyInFlight() {
    return inFlight != 0;
  }

  /** The waiting warps that have had a copy completed since this was last asked. */
  long takeWoken() {
    long result = woken;
    woken = 0;
    return result;
  }
}
