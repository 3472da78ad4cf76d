package org.simt.timing.sm;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;
import org.simt.execute.warp.Block;
import org.simt.execute.warp.Signal;
import org.simt.execute.warp.Timing;
import org.simt.execute.warp.Warp;

/**
 * The signals that an SM's asynchronous operations have yet to send. Each is held until the cycle
 * of its completion is known, and sent in that cycle, before any warp issues. A warp keeps its
 * slot, and so its block's shared memory, until it has none left. A signal for a block on another
 * SM is handed to that SM once its cycle is known.
 */
final class SignalQueue {
  /** One signal with its arguments. Entries are used again. */
  static final class Entry {
    private @Nullable Signal signal;
    private @Nullable Warp warp;
    private @Nullable WarpSlot slot;
    private int pc;
    private int lane;
    private int address;
    private int amount;
    private long cycle;
    private long order;
  }

  private static final Comparator<Entry> IN_TIME =
      Comparator.<Entry>comparingLong(entry -> entry.cycle).thenComparingLong(entry -> entry.order);

  private final PriorityQueue<Entry> scheduled = new PriorityQueue<>(IN_TIME);
  private final ArrayDeque<Entry> spare = new ArrayDeque<>();
  private final int turnCycles;
  private long made;
  private long sent;
  private long firstCycle = WakeWheel.NEVER;

  /** The SMs of a cluster are never further apart than {@code turnCycles}. */
  SignalQueue(int turnCycles) {
    this.turnCycles = turnCycles;
  }

  /** Holds a signal of the instruction that a warp is executing. */
  Entry hold(WarpSlot slot, Signal signal, int lane, int address, int amount) {
    Entry entry = make(signal, slot.warp, slot.warp.executing(), lane, address, amount);
    entry.slot = slot;
    entry.cycle = slot.accountedUntil;
    return entry;
  }

  private Entry make(Signal signal, Warp warp, int pc, int lane, int address, int amount) {
    Entry entry = spare.isEmpty() ? new Entry() : spare.pop();
    entry.signal = signal;
    entry.warp = warp;
    entry.pc = pc;
    entry.lane = lane;
    entry.address = address;
    entry.amount = amount;
    entry.order = made++;
    return entry;
  }

  /**
   * Says when the operations behind a held signal complete. It is sent after its issue, at least.
   */
  void schedule(Entry entry, long cycle) {
    WarpSlot slot = requireNonNull(entry.slot);
    Warp warp = requireNonNull(entry.warp);
    Block block = warp.block();
    int rank = block.rankOf(entry.address);
    if (rank == block.rank()) {
      enqueue(entry, Math.max(entry.cycle, cycle));
      slot.drainedAt = Math.max(slot.drainedAt, entry.cycle);
      return;
    }
    // The other SM may be up to a turn ahead of this one, or behind it.
    long arrives = Math.max(entry.cycle + turnCycles, cycle);
    slot.drainedAt = Math.max(slot.drainedAt, arrives + turnCycles);
    Timing receiver = block.cluster().timingOf(rank);
    Signal signal = requireNonNull(entry.signal);
    receiver.receive(signal, warp, entry.pc, entry.lane, entry.address, entry.amount, arrives);
    sent++;
    spare.push(entry);
  }

  /** Takes a signal that another block has scheduled. */
  void receive(Signal signal, Warp sender, int pc, int lane, int address, int amount, long cycle) {
    enqueue(make(signal, sender, pc, lane, address, amount), cycle);
  }

  private void enqueue(Entry entry, long cycle) {
    entry.cycle = cycle;
    scheduled.add(entry);
    firstCycle = Math.min(firstCycle, cycle);
  }

  /** Whether no signal is held or scheduled. */
  boolean isEmpty() {
    return sent == made;
  }

  /** When the next scheduled signal is due, or {@link WakeWheel#NEVER}. */
  long firstCycle() {
    return firstCycle;
  }

  void sendFirst() {
    Entry entry = scheduled.remove();
    firstCycle = scheduled.isEmpty() ? WakeWheel.NEVER : scheduled.element().cycle;
    sent++;
    Warp warp = requireNonNull(entry.warp);
    int executing = warp.executing();
    // A fault belongs to the instruction that asked for the signal.
    warp.setExecuting(entry.pc);
    requireNonNull(entry.signal).send(warp, entry.lane, entry.address, entry.amount);
    warp.setExecuting(executing);
    spare.push(entry);
  }
}
