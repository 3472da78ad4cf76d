package org.simt.timing.sm;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;
import org.simt.execute.warp.Signal;
import org.simt.execute.warp.Warp;

/**
 * The signals that an SM's asynchronous operations have yet to send. Each is held until the cycle
 * of its completion is known, and sent in that cycle, before any warp issues. A warp keeps its
 * slot, and so its block's shared memory, until it has none left.
 */
final class SignalQueue {
  /** One signal with its arguments. Entries are used again. */
  static final class Entry {
    private @Nullable Signal signal;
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
  private long made;
  private long sent;
  private long firstCycle = WakeWheel.NEVER;

  /** Holds a signal of the instruction that a warp is executing. */
  Entry hold(WarpSlot slot, Signal signal, int lane, int address, int amount) {
    Entry entry = spare.isEmpty() ? new Entry() : spare.pop();
    entry.signal = signal;
    entry.slot = slot;
    entry.pc = slot.warp.executing();
    entry.lane = lane;
    entry.address = address;
    entry.amount = amount;
    entry.cycle = slot.accountedUntil;
    entry.order = made++;
    return entry;
  }

  /**
   * Says when the operations behind a held signal complete. It is sent after its issue, at least.
   */
  void schedule(Entry entry, long cycle) {
    entry.cycle = Math.max(entry.cycle, cycle);
    WarpSlot slot = requireNonNull(entry.slot);
    slot.drainedAt = Math.max(slot.drainedAt, entry.cycle);
    scheduled.add(entry);
    firstCycle = Math.min(firstCycle, entry.cycle);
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
    Warp warp = requireNonNull(entry.slot).warp;
    int executing = warp.executing();
    // A fault belongs to the instruction that asked for the signal.
    warp.setExecuting(entry.pc);
    requireNonNull(entry.signal).send(warp, entry.lane, entry.address, entry.amount);
    warp.setExecuting(executing);
    spare.push(entry);
  }
}
