package org.simt.timing.lsu;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.simt.execute.grid.RemoteMemory;
import org.simt.execute.warp.BulkCopy;
import org.simt.execute.warp.BulkCopy.Route;
import org.simt.execute.warp.MemoryAccess;
import org.simt.execute.warp.Warp;
import org.simt.memory.cache.Lines;
import org.simt.memory.cache.Origin;
import org.simt.memory.network.Request;
import org.simt.memory.policy.CacheHint;
import org.simt.memory.policy.CacheRequest;
import org.simt.profile.counter.Counter;

/**
 * An SM's tensor memory accelerator. It works through its queue of copies in order, and makes at
 * most a request a cycle. Requests go past L1 to the crossbar. A read needs no miss entry, since
 * its place in shared memory is waiting; a write needs a credit, as any store does.
 *
 * <p>It makes its requests a few cycles at a time, when it is {@linkplain #run run}, so that the
 * SM's other accesses can go between them.
 */
public final class TmaUnit {
  /** What {@link #run} returns when it has no request left to make. */
  public static final long IDLE = Long.MAX_VALUE;

  /** How far ahead of the SM it works. */
  private static final int STEP_CYCLES = 32;

  /** Hears of one copy. */
  public interface Client {
    /**
     * Says when a load or a send has arrived, or when a store or a prefetch has left the SM. That
     * cycle may lie ahead.
     */
    void completed(long cycle);
  }

  private final int sm;
  private final LsuSpec.Copies spec;
  private final CrossbarPort port;
  private final ClusterNetwork network;
  private final MapCache maps;
  private final Runnable turn;
  private final ArrayDeque<QueuedCopy> queue = new ArrayDeque<>();
  private final ArrayDeque<QueuedCopy> spare = new ArrayDeque<>();
  private final List<QueuedCopy> byTicket = new ArrayList<>();

  /** The cycles that the latest copies take, in a ring as long as the queue, and their sum. */
  private final double[] latestCycles;

  private double latestSum;
  private int latest;
  private double queuedCycles;
  private double clock;
  private @Nullable RemoteMemory remote;

  TmaUnit(int sm, LsuSpec.Copies spec, CrossbarPort port, ClusterNetwork network, Runnable turn) {
    this.sm = sm;
    this.spec = spec;
    this.port = port;
    this.network = network;
    this.turn = turn;
    maps = new MapCache(spec);
    latestCycles = new double[spec.queue()];
    port.sendCopyRepliesTo(this::receive);
  }

  public MapCache maps() {
    return maps;
  }

  void setRemote(@Nullable RemoteMemory remote) {
    this.remote = remote;
  }

  /** Queues the copy that a warp is making. Returns when the queue had room for it. */
  public long accept(BulkCopy copy, Warp warp, int gridTag, long now, Client client) {
    if (spare.isEmpty()) {
      spare.push(new QueuedCopy(byTicket.size()));
      byTicket.add(spare.element());
    }
    QueuedCopy queued = spare.pop();
    queued.take(copy);
    queued.client = client;
    queued.unanswered = 1;
    queued.startsAt =
        copy.mapAddress == BulkCopy.NO_MAP ? now : Math.max(now, maps.fetch(copy.mapAddress, now));
    describe(queued, copy, warp, gridTag, now);
    count(queued, copy);
    if (copy.route == Route.SEND) {
      queued.targetSm = warp.block().cluster().smOf(Integer.numberOfTrailingZeros(copy.ranks));
    } else if (remote != null) {
      reachRemote(remote, queued, copy, warp.processor().access());
    }
    queue.add(queued);
    queuedCycles += queued.remainingCycles;
    latestSum += queued.remainingCycles - latestCycles[latest];
    latestCycles[latest] = queued.remainingCycles;
    latest = (latest + 1) % latestCycles.length;
    return (long) (noSoonerThan(now) + queuedCycles - latestSum);
  }

  private void describe(QueuedCopy queued, BulkCopy copy, Warp warp, int gridTag, long now) {
    CurrentInstruction instruction = queued.instruction;
    instruction.warpSlot = warp.slot();
    instruction.gridTag = gridTag;
    instruction.issueCycle = now;
    instruction.readyCycle = 0;
    instruction.isRemote = false;
    instruction.countInto(warp.counters(), warp.executing());
    CacheRequest.Kind kind =
        switch (copy.route) {
          case LOAD -> CacheRequest.Kind.LOAD;
          case STORE, SEND -> copy.reduces ? CacheRequest.Kind.ATOMIC : CacheRequest.Kind.STORE;
          case PREFETCH -> CacheRequest.Kind.PREFETCH;
        };
    instruction.describe(sm, kind, CacheHint.NORMAL, copy.caching.l2());
    if (copy.mapAddress != BulkCopy.NO_MAP && copy.route != Route.STORE) {
      instruction.l2Origin = Origin.fetching(instruction.l2Origin, copy.map.l2PromotionBytes());
    }
  }

  /** Adds up the copy's time and bytes. Nsight Compute counts a load's fill, in each receiver. */
  private void count(QueuedCopy queued, BulkCopy copy) {
    int sectors = 0;
    queued.remainingCycles = 0;
    for (int i = 0; i < queued.count(); i++) {
      long request = queued.request(i);
      queued.remainingCycles += cyclesOf(queued, i, request);
      boolean skipped = copy.route == Route.STORE && queued.isOutside(i);
      sectors += skipped ? 0 : Integer.bitCount(Request.sectors(request));
    }
    int bytes = sectors * Lines.SECTOR_BYTES;
    if (copy.route == Route.LOAD) {
      queued.instruction.count(Counter.BULK_LOAD_BYTES, bytes * Integer.bitCount(copy.ranks));
    } else if (copy.route == Route.STORE) {
      queued.instruction.count(
          copy.reduces ? Counter.BULK_REDUCTION_BYTES : Counter.BULK_STORE_BYTES, bytes);
    }
  }

  private double cyclesOf(QueuedCopy copy, int index, long request) {
    if (copy.route == Route.LOAD) {
      return Math.max(1, Request.replySectors(request) * spec.loadSectorCycles());
    }
    return copy.isOutside(index) ? 1 : Request.flits(request);
  }

  /** A prefetch crosses no link and faults no page, and nothing waits for a store's crossing. */
  private void reachRemote(
      RemoteMemory remote, QueuedCopy queued, BulkCopy copy, MemoryAccess access) {
    CurrentInstruction instruction = queued.instruction;
    access.kind = copy.route == Route.STORE ? MemoryAccess.Kind.STORE : MemoryAccess.Kind.LOAD;
    access.bytes = 1;
    for (int i = 0; i < copy.pieces(); i++) {
      if (copy.address(i) != BulkCopy.OUTSIDE) {
        access.setRun(copy.address(i), 1);
        instruction.isRemote = remote.holds(access);
        instruction.sentSectors = (copy.bytes(i) - 1) / Lines.SECTOR_BYTES + 1;
        if (copy.route != Route.PREFETCH) {
          instruction.awaitRemote(remote, access, turn);
        }
      }
    }
    queued.doneAt = copy.route == Route.LOAD ? instruction.readyCycle : 0;
  }

  /** Makes the requests of the next few cycles. Returns when to run it again, or {@link #IDLE}. */
  public long run(long now) {
    clock = noSoonerThan(now);
    for (QueuedCopy copy = queue.peek(); copy != null; copy = queue.peek()) {
      clock = noSoonerThan(copy.startsAt);
      copy.instruction.issueCycle = now;
      while (copy.made < copy.count()) {
        if (copy.route == Route.STORE) {
          long credit = port.writeCreditFreeAt();
          clock = noSoonerThan(Math.min(credit, now + STEP_CYCLES));
        }
        if (clock >= now + STEP_CYCLES) {
          return (long) clock;
        }
        request(copy, copy.made++);
      }
      queue.remove();
      long last = (long) clock;
      answer(copy, copy.route == Route.SEND ? network.signalArrives(sm, now) : last);
    }
    queuedCycles = 0;
    return IDLE;
  }

  private void request(QueuedCopy copy, int index) {
    long cycle = (long) clock;
    long request = copy.request(index);
    double cycles = cyclesOf(copy, index, request);
    clock += cycles;
    queuedCycles -= cycles;
    int line = copy.line(index);
    if (copy.isOutside(index)) {
      copy.doneAt = Math.max(copy.doneAt, copy.route == Route.LOAD ? cycle + spec.fillCycles() : 0);
      return;
    }
    copy.hint(line);
    switch (copy.route) {
      case LOAD -> {
        copy.unanswered++;
        port.askForCopy(cycle, line, request, copy.ticket, copy.instruction);
      }
      case PREFETCH -> {
        if (!copy.instruction.isRemote) {
          port.askForCopy(cycle, line, request, CrossbarPort.UNHEEDED, copy.instruction);
        }
      }
      case STORE -> port.tell(cycle, line, copy.words(index), request, copy.instruction);
      case SEND -> {
        int sectors = Integer.bitCount(Request.sectors(request));
        clock = noSoonerThan(network.send(sm, copy.targetSm, sectors, cycle));
      }
    }
  }

  private double noSoonerThan(long cycle) {
    return Math.max(clock, (double) cycle);
  }

  private void receive(long cycle, int ticket) {
    answer(byTicket.get(ticket), cycle);
  }

  private void answer(QueuedCopy copy, long cycle) {
    copy.doneAt = Math.max(copy.doneAt, cycle);
    if (--copy.unanswered == 0) {
      Client client = requireNonNull(copy.client);
      copy.client = null;
      spare.push(copy);
      client.completed(copy.doneAt);
    }
  }
}
