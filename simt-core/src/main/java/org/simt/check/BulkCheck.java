package org.simt.check;

import org.jspecify.annotations.Nullable;
import org.simt.check.RangeCheck.Sweep;
import org.simt.execute.warp.BulkCopy;
import org.simt.execute.warp.Lanes;
import org.simt.execute.warp.Space;
import org.simt.execute.warp.Warp;

/**
 * Shows the two sides of each bulk or tensor copy to the checks, and follows the groups of stores.
 */
final class BulkCheck {
  private final Stamps stamps;
  private final Findings findings;
  private final AsyncCheck operations;
  private final RangeCheck ranges;
  private final UninitializedCheck uninitialized;
  private final LifetimeCheck lifetimes;
  private final @Nullable Footprint footprint;

  /** What a store writes in one piece. */
  private final int[] line = new int[BulkCopy.LINE_BYTES / Integer.BYTES];

  BulkCheck(
      Stamps stamps,
      Findings findings,
      AsyncCheck operations,
      RangeCheck ranges,
      UninitializedCheck uninitialized,
      LifetimeCheck lifetimes,
      @Nullable Footprint footprint) {
    this.stamps = stamps;
    this.findings = findings;
    this.operations = operations;
    this.ranges = ranges;
    this.uninitialized = uninitialized;
    this.lifetimes = lifetimes;
    this.footprint = footprint;
  }

  void copied(CheckedBlock block, Warp warp, int pc, BulkCopy copy) {
    if (copy.route == BulkCopy.Route.STORE) {
      store(block, warp, pc, copy);
    } else {
      deliver(block, warp, pc, copy);
    }
    for (int piece = 0;
        footprint != null && copy.route != BulkCopy.Route.SEND && piece < copy.pieces();
        piece++) {
      if (copy.address(piece) != BulkCopy.OUTSIDE) {
        footprint.add(
            findings.placeOf(pc),
            copy.route == BulkCopy.Route.STORE,
            copy.address(piece),
            copy.bytes(piece));
      }
    }
  }

  void committed(CheckedBlock block, Warp warp, int lanes) {
    for (int rest = lanes; rest != 0; rest &= rest - 1) {
      Channel groups = block.of(warp).bulkGroups[Lanes.first(rest)];
      if (groups != null) {
        groups.time++;
      }
    }
  }

  void awaited(CheckedBlock block, Warp warp, int lanes, int unfinished, boolean readsOnly) {
    for (int rest = lanes; rest != 0; rest &= rest - 1) {
      Channel groups = block.of(warp).bulkGroups[Lanes.first(rest)];
      if (groups != null) {
        Clock read = BlockOrder.completed(groups, false, groups.time - unfinished);
        Clock done =
            readsOnly
                ? read
                : read.join(BlockOrder.completed(groups, true, groups.time - unfinished));
        block.order.teach(warp.index(), Integer.lowestOneBit(rest), known -> known.acquire(done));
      }
    }
  }

  private void store(CheckedBlock block, Warp warp, int pc, BulkCopy copy) {
    Channel groups = block.of(warp).bulkGroups[copy.lane];
    if (groups == null) {
      groups = block.newChannel();
      block.of(warp).bulkGroups[copy.lane] = groups;
    }
    operations.start(block, warp, copy.lane, pc, groups, Channel.Kind.BULK_GROUPS);
    long read = stamps.of(groups, pc, Manner.ASYNC_READ, groups.time + 1);
    coverBox(ranges.begin(block, warp, copy.lane, Space.SHARED, warp.block().rank(), read), copy);
    lifetimes.copiedFrom(block, read);
    long write = stamps.of(groups, pc, mannerOf(copy), groups.time + 1);
    Sweep sweep = ranges.begin(block, warp, copy.lane, Space.GLOBAL, 0, write);
    int[] shared = warp.block().shared();
    for (int piece = 0; piece < copy.pieces(); piece++) {
      if (copy.address(piece) != BulkCopy.OUTSIDE) {
        for (int at = 0; at < copy.bytes(piece); at += Integer.BYTES) {
          line[at / Integer.BYTES] = shared[copy.sharedOffset(piece, at) / Integer.BYTES];
        }
        ranges.cover(sweep, copy.address(piece), copy.bytes(piece), line, 0);
        uninitialized.copiedTo(copy.address(piece), copy.bytes(piece));
      }
    }
  }

  /** A multicast reads its source once, so a wait in any of its blocks covers that. */
  private void deliver(CheckedBlock block, Warp warp, int pc, BulkCopy copy) {
    Clock sourceRead = Clock.ZERO;
    for (int rest = copy.ranks; rest != 0; rest &= rest - 1) {
      int rank = Integer.numberOfTrailingZeros(rest);
      Channel channel =
          operations.countOn(
              block, warp, copy.lane, pc, rank, copy.barrier, copy.countedBytes, sourceRead);
      if (rest == copy.ranks) {
        sourceRead = BlockOrder.completed(channel, false, channel.time);
        readSource(block, warp, pc, copy, stamps.of(channel, pc, Manner.ASYNC_READ, channel.time));
      }
      long write = stamps.of(channel, pc, mannerOf(copy), channel.time);
      coverBox(ranges.begin(block, warp, copy.lane, Space.SHARED, rank, write), copy);
    }
  }

  private void readSource(CheckedBlock block, Warp warp, int pc, BulkCopy copy, long stamp) {
    Space space = copy.route == BulkCopy.Route.LOAD ? Space.GLOBAL : Space.SHARED;
    Sweep sweep = ranges.begin(block, warp, copy.lane, space, warp.block().rank(), stamp);
    for (int piece = 0; piece < copy.pieces(); piece++) {
      if (copy.address(piece) != BulkCopy.OUTSIDE) {
        ranges.cover(sweep, copy.address(piece), copy.bytes(piece));
      }
    }
    if (space == Space.GLOBAL) {
      uninitialized.loaded(warp, pc, copy);
    } else {
      lifetimes.copiedFrom(block, stamp);
    }
  }

  /**
   * Covers the copy's side in shared memory. A swizzle keeps a line's chunks within it, and a chunk
   * that two pieces share goes with the first.
   */
  private void coverBox(Sweep sweep, BulkCopy copy) {
    for (int piece = 0; piece < copy.pieces(); piece++) {
      if (copy.route == BulkCopy.Route.STORE && copy.address(piece) == BulkCopy.OUTSIDE) {
        continue;
      }
      int step =
          copy.bytes(piece) == BulkCopy.LINE_BYTES ? BulkCopy.LINE_BYTES : BulkCopy.CHUNK_BYTES;
      for (int at = -copy.sharedOffset(piece, 0) & BulkCopy.CHUNK_BYTES - 1;
          at < copy.bytes(piece);
          at += step) {
        int offset = copy.sharedOffset(piece, at) & -step;
        ranges.cover(
            sweep,
            offset,
            step,
            sweep.warp().block().sharedOf(sweep.rank()),
            offset / Integer.BYTES);
        if (copy.route != BulkCopy.Route.STORE) {
          UninitializedCheck.copiedTo(sweep.block().cluster.block(sweep.rank()), offset, step);
        }
      }
    }
  }

  private static Manner mannerOf(BulkCopy copy) {
    return copy.reduces ? Manner.ASYNC_UPDATE : Manner.ASYNC_WRITE;
  }
}
