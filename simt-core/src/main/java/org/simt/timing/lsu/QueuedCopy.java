package org.simt.timing.lsu;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.simt.execute.warp.BulkCopy;
import org.simt.execute.warp.BulkCopy.Route;
import org.simt.execute.warp.Caching;
import org.simt.execute.warp.L2Policy;
import org.simt.memory.cache.Lines;
import org.simt.memory.cache.Origin;
import org.simt.memory.network.Request;
import org.simt.memory.policy.CacheHint;

/**
 * A bulk copy within the {@link TmaUnit}, as its requests. A piece is one request, but half a
 * sector at either end of it is another: see {@code reference/probes/bulk-copies.txt}.
 */
final class QueuedCopy {
  private static final int SECTOR_BYTES = Lines.SECTOR_BYTES;

  /** What its replies come back with. */
  final int ticket;

  final CurrentInstruction instruction = new CurrentInstruction();
  Route route = Route.LOAD;
  TmaUnit.@Nullable Client client;
  int targetSm;

  /** The requests that have been made, and those that have yet to be answered. */
  int made;

  int unanswered;

  /** When the engine can start on it, and when all that has been answered has arrived. */
  long startsAt;

  long doneAt;

  /** The engine's time that its other requests take. */
  double remainingCycles;

  private boolean reduces;
  private boolean floating;
  private Caching caching = Caching.NORMAL;
  private long l2Policy;

  /** Each request's {@link Request#target}, and whether it lies outside the tensor. */
  private long[] targets = new long[16];

  private boolean[] outside = new boolean[targets.length];
  private int count;

  QueuedCopy(int ticket) {
    this.ticket = ticket;
  }

  void take(BulkCopy copy) {
    route = copy.route;
    reduces = copy.reduces;
    floating = copy.floating;
    caching = copy.caching;
    l2Policy = copy.l2Policy;
    count = 0;
    made = 0;
    doneAt = 0;
    for (int piece = 0; piece < copy.pieces(); piece++) {
      long address = copy.address(piece);
      int bytes = copy.bytes(piece);
      if (address == BulkCopy.OUTSIDE) {
        add(0, 0, bytes);
        outside[count - 1] = true;
        continue;
      }
      int line = Lines.lineOf(address);
      int start = (int) address & (Lines.LINE_BYTES - 1);
      int end = (start + bytes + BulkCopy.CHUNK_BYTES - 1) & -BulkCopy.CHUNK_BYTES;
      int firstWhole = Math.min((start + SECTOR_BYTES - 1) & -SECTOR_BYTES, end);
      int afterWhole = Math.max(end & -SECTOR_BYTES, firstWhole);
      add(line, start, firstWhole);
      add(line, firstWhole, afterWhole);
      add(line, afterWhole, end);
    }
  }

  private void add(int line, int start, int end) {
    if (end > start) {
      if (count == targets.length) {
        targets = Arrays.copyOf(targets, 2 * count);
        outside = Arrays.copyOf(outside, 2 * count);
      }
      outside[count] = false;
      long words = (1L << ((end + 3) / Integer.BYTES)) - (1L << (start / Integer.BYTES));
      targets[count++] = Request.target(line, (int) words);
    }
  }

  int count() {
    return count;
  }

  boolean isOutside(int index) {
    return outside[index];
  }

  int line(int index) {
    return Request.line(targets[index]);
  }

  /** The words that a request changes. */
  int words(int index) {
    return reduces ? 0 : Request.words(targets[index]);
  }

  /** The {@link Request} itself. */
  long request(int index) {
    int words = Request.words(targets[index]);
    int sectors = Lines.sectorsTouched(words);
    int tag = instruction.gridTag;
    boolean half = Lines.sectorsCovered(words) != sectors;
    if (route == Route.PREFETCH) {
      return Request.prefetch(sectors, tag);
    }
    if (route == Route.LOAD) {
      return half ? Request.halfRead(sectors, tag) : Request.read(sectors, tag);
    }
    return reduces
        ? Request.update(
            false, sectors, Integer.bitCount(sectors), Integer.bitCount(words), floating, tag)
        : Request.write(sectors, half, tag);
  }

  /** Gives the next request to L2 the hint for its line. */
  void hint(int line) {
    if (caching.hasPolicy()) {
      CacheHint hint = L2Policy.hint(l2Policy, Lines.addressOf(line), caching.l2());
      instruction.l2Origin = Origin.hinting(instruction.l2Origin, hint);
    }
  }
}
