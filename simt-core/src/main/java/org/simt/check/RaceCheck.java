package org.simt.check;

import java.util.BitSet;
import java.util.function.Consumer;
import org.simt.execute.program.Program;
import org.simt.execute.warp.Lanes;
import org.simt.execute.warp.MemoryAccess;
import org.simt.execute.warp.MemoryAccess.Kind;
import org.simt.execute.warp.Scope;
import org.simt.execute.warp.Space;
import org.simt.execute.warp.Warp;

/**
 * Finds data races in shared and global memory: each access is compared with the stamps that
 * earlier ones left on its bytes, and is a race if one of them conflicts with it and does not
 * happen before.
 */
final class RaceCheck {
  private final Stamps stamps;
  private final GlobalShadow global;
  private final Flags flags = new Flags();
  private final BitSet polls;
  private final BitSet guesses;
  private final Rivals rivals;
  private final RaceReport report;

  /** The packed data of the store that is being compared. */
  private int[] stored = {};

  RaceCheck(Program program, Stamps stamps, Rivals rivals, GlobalShadow global, RaceReport report) {
    this.stamps = stamps;
    this.rivals = rivals;
    this.global = global;
    this.report = report;

    polls = IntendedOverlaps.polls(program);
    guesses = IntendedOverlaps.guesses(program);
  }

  void accessed(CheckedBlock block, Warp warp, int pc, MemoryAccess access, int[] stored) {
    this.stored = stored;
    report.noteProgress(pc, ++block.of(warp).progress);
    delivered(block, warp, access);
    boolean reads = access.kind == Kind.LOAD;
    if (access.space == Space.GLOBAL
        && reads
        && global.ignoresReads(access.lowest(), access.highest())) {
      return;
    }
    Manner manner = mannerOf(block, pc, access);
    if (reads && access.isVolatile) {
      manner = block.of(warp).noteVolatileLoad(access, manner);
    }
    if (rivals.narrow.concern(pc, access)) {
      compareChangedBytes(block, warp, pc, access, manner);
    } else if (reads && access.onMbarrier && access.pattern == MemoryAccess.Pattern.UNIFORM) {
      // A wait is tried again and again, and a cell keeps only two readers anyway.
      int outermost = Integer.lowestOneBit(access.lanes) | Integer.highestOneBit(access.lanes);
      compare(block, warp, pc, access, outermost, manner);
    } else {
      int raising = manner == Manner.VOLATILE_WRITE ? lanesThatRaiseAFlag(block, warp) : 0;
      compare(block, warp, pc, access, access.lanes & raising, Manner.STRONG_WRITE);
      compare(block, warp, pc, access, access.lanes & ~raising, manner);
    }
    announce(block, warp, access);
    if (!reads && access.asynchronous) {
      block.of(warp).copies().add(pc, access, landing(block, warp));
    }
  }

  /** If the access writes a flag, leaves there what its threads have fenced or released. */
  void announce(CheckedBlock block, Warp warp, MemoryAccess access) {
    if (access.kind != Kind.LOAD && isFlag(access)) {
      flags.write(block, warp, access);
    }
  }

  /** The access has read its value, and so learns what was announced at its addresses. */
  void delivered(CheckedBlock block, Warp warp, MemoryAccess access) {
    if (isFlag(access) && (access.kind == Kind.LOAD || access.kind == Kind.ATOMIC)) {
      flags.read(block, warp, access);
    }
  }

  /** Makes an asynchronous copy's writes as if the warp made them now. */
  Consumer<CopiesInFlight.Copy> landing(CheckedBlock block, Warp warp) {
    return copy ->
        leaveStamps(block, copy.access(), block.order.stamp(warp.index(), copy.pc(), Manner.WRITE));
  }

  /** A block's quiet reads of some bytes of shared memory get their stamps. */
  void beforeSharedWrite(CheckedBlock block, long from, long to, boolean asynchronous) {
    block.quietReads.beforeWrite(
        from, to, asynchronous, (read, stamp) -> leaveStamps(block, read, stamp));
  }

  /**
   * Leaves the stamps of an access to its own block's shared memory that has been compared already.
   */
  private void leaveStamps(CheckedBlock block, MemoryAccess access, long warpStamp) {
    Manner manner = stamps.manner(warpStamp);
    for (int rest = access.lanes; rest != 0; rest &= rest - 1) {
      int lane = Lanes.first(rest);
      long stamp = stamps.inLane(warpStamp, lane);
      ShadowPage page = block.sharedPage(access.address(lane), access.bytes);
      long[] table = page.tableFor(manner);
      int first = page.cellOf(access.address(lane));
      for (int cell = first; cell < first + page.cellsIn(access.bytes); cell++) {
        if (manner.writes()) {
          table[cell] = stamp;
        } else {
          rivals.keepInPair(table, cell, stamp, stamps.thread(stamp), block.order);
        }
      }
    }
  }

  /** An atomic that can change no byte only reads. */
  private void compareChangedBytes(
      CheckedBlock block, Warp warp, int pc, MemoryAccess access, Manner manner) {
    Manner reading = Manner.strong(manner.scope(), true);
    for (int rest = access.lanes; rest != 0; rest &= rest - 1) {
      int lane = Lanes.first(rest);
      boolean changes = access.changeableBytes[lane] != 0;
      compare(
          block,
          warp,
          pc,
          rivals.narrow.changedBy(access, lane),
          1 << lane,
          changes ? manner : reading);
    }
  }

  private void compare(
      CheckedBlock block, Warp warp, int pc, MemoryAccess access, int lanes, Manner manner) {
    if (lanes == 0) {
      return;
    }
    long warpStamp = block.order.stamp(warp.index(), pc, manner);
    if (access.asynchronous && manner.writes()) {
      warpStamp |= stamps.never();
    }
    if (access.space == Space.SHARED && manner.writes()) {
      beforeSharedWrite(
          block, access.lowest(), access.highest() + access.bytes, access.asynchronous);
    } else if (access.space == Space.SHARED
        && block.cluster.size() == 1
        && block.quietReads.take(access, warpStamp)) {
      return;
    }
    for (int rest = lanes; rest != 0; ) {
      long address = access.address(Lanes.first(rest));
      ShadowPage page =
          access.space == Space.GLOBAL
              ? global.page(address, access.bytes, manner)
              : block.ownerOf(access).sharedPage(address, access.bytes);
      rest = compareWithin(page, block, warp, access, rest, warpStamp);
    }
  }

  /** Takes lanes for as long as they are on the first one's page, and returns those left. */
  private int compareWithin(
      ShadowPage page,
      CheckedBlock block,
      Warp warp,
      MemoryAccess access,
      int lanes,
      long warpStamp) {
    BlockOrder order = block.order;
    Manner manner = stamps.manner(warpStamp);
    long[] table = page.tableFor(manner);
    long[] writes = page.writes();
    long[] updates = page.updates();
    long[] reads = page.reads();
    boolean exclusive = table == writes;
    boolean changesMemory = manner.writes();
    int cells = page.cellsIn(access.bytes);
    long number = access.address(Lanes.first(lanes)) >>> ShadowPage.SHIFT;
    for (int rest = lanes; rest != 0; rest &= rest - 1) {
      int lane = Lanes.first(rest);
      long address = access.address(lane);
      if (address >>> ShadowPage.SHIFT != number) {
        return rest;
      }
      long stamp = stamps.inLane(warpStamp, lane);
      int thread = stamps.thread(stamp);
      // Threads that all store the same value, as in "found = true", agree whichever comes last.
      boolean repeatsValue = exclusive && !page.keepValue(access, lane, stored);
      long rival = Stamps.NONE;
      int first = page.cellOf(address);
      for (int cell = first; cell < first + cells; cell++) {
        if (writes.length != 0 && (!repeatsValue || stamps.isAsynchronous(writes[cell]))) {
          rival = rivals.worse(rival, writes[cell], stamp, thread, order);
        }
        if (updates.length != 0) {
          rival = rivals.worseOfPair(rival, updates, cell, stamp, thread, order);
        }
        if (reads.length != 0 && changesMemory) {
          rival = rivals.worseOfPair(rival, reads, cell, stamp, thread, order);
        }
        if (exclusive) {
          writes[cell] = stamp;
        } else {
          rivals.keepInPair(table, cell, stamp, thread, order);
        }
      }
      if (rival != Stamps.NONE) {
        report.race(block, warp, access, lane, stamp, rival);
      }
    }
    return 0;
  }

  private Manner mannerOf(CheckedBlock block, int pc, MemoryAccess access) {
    boolean reads = access.kind == Kind.LOAD;

    if (access.scope != Scope.NONE || (access.isVolatile && polls.get(pc)) || guesses.get(pc)) {
      // An mbarrier works from any block, and libraries leave its scope at the default.
      return Manner.strong(
          access.onMbarrier ? Scope.GPU : block.cluster.actual(access.scope), reads);
    }
    if (access.isVolatile) {
      return reads ? Manner.VOLATILE_READ : Manner.VOLATILE_WRITE;
    }
    return reads ? Manner.READ : Manner.WRITE;
  }

  /** A volatile store after a fence is a flag, unless it may be the end of a volatile update. */
  private static int lanesThatRaiseAFlag(CheckedBlock block, Warp warp) {
    int lanes = 0;
    for (int lane = 0; lane < Lanes.COUNT; lane++) {
      lanes |= block.order.knowledge(warp.index() * Lanes.COUNT + lane).hasFenced() ? 1 << lane : 0;
    }
    return lanes & ~block.of(warp).lanesThatReadVolatile;
  }

  /** An mbarrier is none: it has {@link Phases}. */
  private static boolean isFlag(MemoryAccess access) {
    return (access.isVolatile || access.scope != Scope.NONE) && !access.onMbarrier;
  }
}
