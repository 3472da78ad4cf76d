package org.simt.check;

import org.simt.check.CheckedBlock.Products;
import org.simt.check.RangeCheck.Sweep;
import org.simt.execute.warp.AsyncProduct;
import org.simt.execute.warp.Lanes;
import org.simt.execute.warp.MemoryAccess;
import org.simt.execute.warp.Space;
import org.simt.execute.warp.Warp;

/**
 * Follows asynchronous operations from their start to the waits that cover them, and the mbarriers
 * on which some of them complete. The end of one also tells of all that preceded its start.
 */
final class AsyncCheck {
  private final Stamps stamps;
  private final Actors actors;
  private final UninitializedCheck uninitialized;
  private final RangeCheck ranges;
  private final LifetimeCheck lifetimes;

  AsyncCheck(
      Stamps stamps,
      Actors actors,
      UninitializedCheck uninitialized,
      RangeCheck ranges,
      LifetimeCheck lifetimes) {
    this.stamps = stamps;
    this.actors = actors;
    this.uninitialized = uninitialized;
    this.ranges = ranges;
    this.lifetimes = lifetimes;
  }

  /** A lane arrives at an mbarrier, or changes the bytes that it awaits. */
  void counted(
      CheckedBlock block,
      Warp warp,
      MemoryAccess access,
      int lane,
      int arrivals,
      int drops,
      int bytes) {
    int thread = threadOf(warp, lane);
    CheckedBlock owner = block.ownerOf(access);
    Phases barrier = owner.mbarrier((int) access.address(lane));
    Knowledge known = block.order.knowledge(thread);
    Clock history = block.order.history(thread);
    if (access.releases) {
      barrier.bring(history, known.glimpsed());
    } else {
      barrier.bring(owner == block ? known.fencedForBlock() : known.fencedForCluster(), history);
    }
    barrier.count(arrivals, drops, bytes);
  }

  /** Lanes that name one mbarrier find that its phase of this parity is complete. */
  void passed(CheckedBlock block, Warp warp, MemoryAccess access, int lanes, int parity) {
    Phases barrier = block.mbarrier((int) access.address(Lanes.first(lanes)));
    block.order.teach(warp.index(), lanes, known -> barrier.pass(known, parity, access.acquires));
  }

  /** A lane's store or reduction, which completes on an mbarrier of the same block. */
  void stored(CheckedBlock block, Warp warp, int pc, MemoryAccess access, int lane, int barrier) {
    if (barrier < 0 || barrier > warp.grid().sharedBytes() - Long.BYTES) {
      return;
    }
    Manner manner =
        access.kind == MemoryAccess.Kind.STORE ? Manner.ASYNC_WRITE : Manner.ASYNC_UPDATE;
    Channel channel =
        countOn(block, warp, lane, pc, access.rank, barrier, access.bytes, Clock.ZERO);
    long address = access.address(lane);

    long stamp = stamps.of(channel, pc, manner, channel.time);
    Sweep sweep = ranges.begin(block, warp, lane, Space.SHARED, access.rank, stamp);
    ranges.cover(
        sweep,
        address,
        access.bytes,
        warp.block().sharedOf(access.rank),
        (int) address / Integer.BYTES);
  }

  /**
   * A warp starts its share of a product, which reads the pieces of shared memory at some offsets.
   */
  void multiplied(CheckedBlock block, Warp warp, int pc, AsyncProduct product, int[] chunks) {
    Products products = block.productsOf(warp);
    start(block, warp, 0, pc, products.channel, Channel.Kind.PRODUCTS);
    block.order.syncLanes(warp.index(), Lanes.ALL, Lanes.ALL);
    products.started =
        products.started.join(
            block.order.contribution(warp.index(), Lanes.ALL, Lanes.ALL).ordered());
    int group = block.of(warp).registersInFlight().openGroup();
    long stamp = stamps.of(products.channel, pc, Manner.ASYNC_READ, group);
    Sweep sweep = ranges.begin(block, warp, 0, Space.SHARED, warp.block().rank(), stamp);
    for (int chunk = 0; chunk < product.chunks(); chunk++) {
      ranges.cover(sweep, chunks[chunk], AsyncProduct.CHUNK_BYTES);
    }
    int ofB = product.sharedBytesOfB() / AsyncProduct.CHUNK_BYTES;
    uninitialized.multiplied(block, warp, pc, chunks, 0, ofB);
    uninitialized.multiplied(block, warp, pc, chunks, ofB, product.chunks());
  }

  /**
   * A product is one operation of its warpgroup, so one warp's wait speaks for all four. CUTLASS
   * relies on that: a single thread then releases the stage.
   */
  void productsAwaited(CheckedBlock block, Warp warp, int unfinished) {
    Products products = block.productsOf(warp);
    int groups = block.of(warp).registersInFlight().await(unfinished);
    Clock done = products.started.join(BlockOrder.completed(products.channel, false, groups));
    block.order.syncLanes(warp.index(), Lanes.ALL, Lanes.ALL);
    block.order.teach(warp.index(), Lanes.ALL, known -> known.acquire(done));
  }

  /**
   * Counts a copy's bytes on an mbarrier, whose present phase then covers it.
   *
   * @param also what else that phase is to cover
   */
  Channel countOn(
      CheckedBlock block,
      Warp warp,
      int lane,
      int pc,
      int rank,
      int offset,
      int bytes,
      Clock also) {
    CheckedBlock owner = block.cluster.block(rank);
    Phases barrier = owner.mbarrier(offset);
    Channel channel = barrier.copies(owner);
    channel.time++;
    start(block, warp, lane, pc, channel, Channel.Kind.MBARRIER);
    long stamp = stamps.of(channel, pc, Manner.ASYNC_UPDATE, channel.time);
    if (owner != block) {
      lifetimes.sent(block, warp, lane, owner, stamp);
    }

    ranges.cover(ranges.begin(block, warp, lane, Space.SHARED, rank, stamp), offset, Long.BYTES);
    Clock done =
        BlockOrder.completed(channel, true, channel.time)
            .join(BlockOrder.completed(channel, false, channel.time));
    barrier.bring(block.order.history(threadOf(warp, lane)).join(done).join(also), Clock.ZERO);
    barrier.count(0, 0, -bytes);
    return channel;
  }

  void start(CheckedBlock block, Warp warp, int lane, int pc, Channel channel, Channel.Kind kind) {
    actors.started(pc, kind);
    channel.lastStart = stamps.inLane(block.order.stamp(warp.index(), pc, Manner.READ), lane);
  }

  private static int threadOf(Warp warp, int lane) {
    return warp.index() * Lanes.COUNT + lane;
  }
}
