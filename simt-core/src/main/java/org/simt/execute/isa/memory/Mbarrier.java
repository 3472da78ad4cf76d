package org.simt.execute.isa.memory;

import org.simt.diagnostic.Finding;
import org.simt.execute.isa.Decoder;
import org.simt.execute.isa.Operand;
import org.simt.execute.isa.Operation;
import org.simt.execute.isa.PtxType;
import org.simt.execute.isa.SpaceName;
import org.simt.execute.warp.ExecutionListener;
import org.simt.execute.warp.Lanes;
import org.simt.execute.warp.MemoryAccess;
import org.simt.execute.warp.MemoryAccess.Caching;
import org.simt.execute.warp.MemoryView;
import org.simt.execute.warp.Registers;
import org.simt.execute.warp.Scope;
import org.simt.execute.warp.Space;
import org.simt.execute.warp.Warp;

/** The {@code mbarrier} instructions: a split barrier whose state is in shared memory. */
public final class Mbarrier extends MemoryOperation {
  private static final Ordering RELEASE = Ordering.of("release", Scope.BLOCK);

  /** What one thread does to the barrier: returns its new state. */
  private interface Step {
    long apply(Warp warp, int lane, long state);
  }

  private final Step step;

  private Mbarrier(
      Decoder decoder, int position, MemoryAccess.Kind kind, Ordering ordering, Step step) {
    super(site(decoder, kind, ordering), AddressOperand.decode(decoder, position));
    this.step = step;
  }

  private static AccessSite site(Decoder decoder, MemoryAccess.Kind kind, Ordering ordering) {
    decoder.type(PtxType.B64);
    Space space = decoder.space(SpaceName.SHARED, SpaceName.SHARED_CTA, SpaceName.SHARED_CLUSTER);
    return new AccessSite(
        kind, space, Long.BYTES, Caching.ALL_LEVELS, ordering, AccessSite.Role.ORDINARY);
  }

  public static Operation decode(Decoder decoder) {
    String action =
        decoder.require(
            "init",
            "inval",
            "arrive",
            "arrive_drop",
            "expect_tx",
            "complete_tx",
            "test_wait",
            "try_wait",
            "pending_count");
    return switch (action) {
      case "init" -> initialise(decoder);
      case "inval" ->
          new Mbarrier(decoder, 0, MemoryAccess.Kind.STORE, Ordering.WEAK, (w, lane, state) -> 0);
      case "arrive", "arrive_drop" -> arrive(decoder, action.equals("arrive_drop"));
      case "expect_tx" -> transact(decoder, 1);
      case "complete_tx" -> transact(decoder, -1);
      case "pending_count" -> pendingCount(decoder);
      default -> test(decoder);
    };
  }

  /**
   * {@code cp.async.mbarrier.arrive}. The copies' values have already moved, so the arrival comes
   * at once; without {@code .noinc} it cancels the count that the instruction itself adds.
   */
  public static Operation arriveAfterCopies(Decoder decoder) {
    decoder.require("async");
    decoder.require("arrive");
    decoder.expectOperands(1);
    int arrivals = decoder.take("noinc") ? 1 : 0;
    Step step =
        (warp, lane, state) -> {
          ExecutionListener listener = warp.processor().listener();
          if (listener != null) {
            listener.copiesHandedOver(warp, 1 << lane);
          }
          return arrivals == 0 ? state : arrive(warp, lane, state, arrivals, 0, 0);
        };
    return new Mbarrier(decoder, 0, MemoryAccess.Kind.REDUCTION, RELEASE, step);
  }

  private static Operation initialise(Decoder decoder) {
    decoder.expectOperands(2);
    int count = decoder.word(1, PtxType.U32);
    Step step =
        (warp, lane, state) -> {
          int expected = warp.registers().word(count)[lane];
          if (expected < 1 || expected > MbarrierState.MAX_COUNT) {
            String range = ", which must be from 1 to " + MbarrierState.MAX_COUNT;
            warp.fault(Finding.Kind.TRAP, lane, "gives an mbarrier a count of " + expected + range);
          }
          return MbarrierState.initial(expected);
        };
    return new Mbarrier(decoder, 0, MemoryAccess.Kind.STORE, Ordering.WEAK, step);
  }

  private static Operation arrive(Decoder decoder, boolean drops) {
    decoder.take("noComplete");
    boolean expects = decoder.take("expect_tx");
    boolean counted = expects || decoder.operandCount() > 2;
    decoder.expectOperands(counted ? 3 : 2);
    int count = decoder.word(counted ? decoder.operand(2) : Operand.Immediate.of(1), PtxType.U32);
    int token = decoder.wideResult(decoder.operand(0));
    Step step =
        (warp, lane, state) -> {
          int amount = warp.registers().word(count)[lane];
          int arrivals = expects ? 1 : amount;
          warp.registers().wide(token)[lane] = state;
          return arrive(warp, lane, state, arrivals, drops ? arrivals : 0, expects ? amount : 0);
        };
    Ordering ordering = Ordering.ofStrong(decoder, "release", Scope.BLOCK);
    return new Mbarrier(decoder, 1, MemoryAccess.Kind.ATOMIC, ordering, step);
  }

  private static long arrive(
      Warp warp, int lane, long state, int arrivals, int drops, int transactions) {
    int pending = MbarrierState.pending(state);
    if (Integer.compareUnsigned(arrivals, pending) > 0) {
      String what = "arrives at an mbarrier that awaits " + pending + " arrivals, not " + arrivals;
      warp.fault(Finding.Kind.TRAP, lane, what + "; initialise it first, with the right count");
      return state;
    }
    return MbarrierState.advance(state, arrivals, drops, transactions);
  }

  private static Operation transact(Decoder decoder, int sign) {
    decoder.expectOperands(2);
    int count = decoder.word(1, PtxType.U32);
    Step step =
        (warp, lane, state) ->
            MbarrierState.advance(state, 0, 0, sign * warp.registers().word(count)[lane]);
    Ordering ordering = Ordering.ofStrong(decoder, "relaxed", Scope.BLOCK);
    return new Mbarrier(decoder, 0, MemoryAccess.Kind.REDUCTION, ordering, step);
  }

  /** {@code try_wait} may give up at any time, and here it does so at once. */
  private static Operation test(Decoder decoder) {
    boolean byParity = decoder.take("parity");
    int result = decoder.predicateResult(decoder.operand(0));
    int phase = byParity ? decoder.word(2, PtxType.U32) : decoder.wide(2, PtxType.B64);
    Step step =
        (warp, lane, state) -> {
          Registers registers = warp.registers();
          int awaited =
              byParity
                  ? registers.word(phase)[lane] & 1
                  : MbarrierState.parity(registers.wide(phase)[lane]);
          boolean complete = awaited != MbarrierState.parity(state);
          registers.setPredicate(result, complete ? Lanes.ALL : 0, 1 << lane);
          return state;
        };
    Ordering ordering = Ordering.ofStrong(decoder, "acquire", Scope.BLOCK);
    return new Mbarrier(decoder, 1, MemoryAccess.Kind.LOAD, ordering, step);
  }

  private static Operation pendingCount(Decoder decoder) {
    decoder.expectOperands(2);
    int token = decoder.wide(1, decoder.type(PtxType.B64));
    int result = decoder.wordResult(decoder.operand(0));
    return new Operation() {
      @Override
      public void execute(Warp warp, int lanes) {
        Registers registers = warp.registers();
        for (int rest = lanes; rest != 0; rest &= rest - 1) {
          int lane = Lanes.first(rest);
          registers.word(result)[lane] = MbarrierState.pending(registers.wide(token)[lane]);
        }
      }
    };
  }

  @Override
  boolean admit(Warp warp, MemoryView view, MemoryAccess access) {
    if (!view.admit(warp, access)) {
      return false;
    }
    for (int rest = access.space == Space.SHARED ? 0 : access.lanes; rest != 0; rest &= rest - 1) {
      warp.fault(
          Finding.Kind.OUT_OF_BOUNDS, Lanes.first(rest), "uses an mbarrier outside shared memory");
    }
    return access.space == Space.SHARED;
  }

  @Override
  void perform(Warp warp, MemoryView view, MemoryAccess access) {
    boolean stores = access.kind == MemoryAccess.Kind.STORE;
    int[] shared = warp.block().shared();
    for (int rest = access.lanes; rest != 0; rest &= rest - 1) {
      int lane = Lanes.first(rest);
      int at = (int) access.address(lane) / Integer.BYTES;
      long state = Wides.get(shared, at);
      long next = step.apply(warp, lane, state);
      if (stores) {
        Wides.set(view.packed(), lane * access.words(), next);
      } else if (next != state) {
        Wides.set(shared, at, next);
        view.noteChange();
      }
    }
    if (stores) {
      view.write(warp, access, view.packed());
    }
  }
}
