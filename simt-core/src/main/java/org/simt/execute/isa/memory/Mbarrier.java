package org.simt.execute.isa.memory;

import org.simt.diagnostic.Finding;
import org.simt.execute.isa.Decoder;
import org.simt.execute.isa.Operand;
import org.simt.execute.isa.Operation;
import org.simt.execute.isa.PtxType;
import org.simt.execute.warp.Lanes;
import org.simt.execute.warp.MemoryAccess;
import org.simt.execute.warp.MemoryView;
import org.simt.execute.warp.Registers;
import org.simt.execute.warp.Scope;
import org.simt.execute.warp.Signal;
import org.simt.execute.warp.Warp;

/** The {@code mbarrier} instructions. Those that change the barrier are here, each as a step. */
public final class Mbarrier extends MbarrierOperation implements Signal {
  /** What one thread does to the barrier: returns its new state. */
  private interface Step {
    long apply(Warp warp, int lane, long state, int amount);
  }

  private static final int NO_TOKEN = -1;

  private final Step step;
  private final int amount;
  private final int token;

  private Mbarrier(
      Decoder decoder, int position, MemoryAccess.Kind kind, Ordering ordering, Step step) {
    super(decoder, position, kind, ordering);
    this.step = step;
    boolean hasAmount = decoder.operandCount() > position + 1;
    amount =
        decoder.word(
            hasAmount ? decoder.operand(position + 1) : Operand.Immediate.of(1), PtxType.U32);
    token = position == 0 ? NO_TOKEN : decoder.wideResult(decoder.operand(0));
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
          new Mbarrier(
              decoder, 0, MemoryAccess.Kind.STORE, Ordering.WEAK, (w, lane, state, n) -> 0);
      case "arrive", "arrive_drop" -> arrive(decoder, action.equals("arrive_drop"));
      case "expect_tx" -> transact(decoder, 1);
      case "complete_tx" -> transact(decoder, -1);
      case "pending_count" -> pendingCount(decoder);
      default -> new MbarrierWait(decoder, action.equals("try_wait"));
    };
  }

  private static Operation initialise(Decoder decoder) {
    decoder.expectOperands(2);
    Step step =
        (warp, lane, state, expected) -> {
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
    Step step =
        (warp, lane, state, amount) -> {
          int arrivals = expects ? 1 : amount;
          return arrive(warp, lane, state, arrivals, drops ? arrivals : 0, expects ? amount : 0);
        };
    Ordering ordering = Ordering.ofStrong(decoder, "release", Scope.BLOCK);
    return new Mbarrier(decoder, 1, MemoryAccess.Kind.ATOMIC, ordering, step);
  }

  private static Operation transact(Decoder decoder, int sign) {
    decoder.expectOperands(2);
    Step step = (warp, lane, state, bytes) -> MbarrierState.advance(state, 0, 0, sign * bytes);
    Ordering ordering = Ordering.ofStrong(decoder, "relaxed", Scope.BLOCK);
    return new Mbarrier(decoder, 0, MemoryAccess.Kind.REDUCTION, ordering, step);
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
  boolean reachesOtherBlocks() {
    return site.kind() != MemoryAccess.Kind.STORE;
  }

  @Override
  void perform(Warp warp, MemoryView view, MemoryAccess access) {
    boolean stores = access.kind == MemoryAccess.Kind.STORE;
    for (int rest = access.lanes; rest != 0; rest &= rest - 1) {
      int lane = Lanes.first(rest);
      int at = (int) access.address(lane);
      int given = warp.registers().word(amount)[lane];
      if (stores) {
        Wides.set(view.packed(), lane * access.words(), step.apply(warp, lane, 0, given));
      } else if (access.remoteSm != MemoryAccess.OWN_BLOCK) {
        int address = warp.block().addressIn(access.rank, at);
        warp.processor().timing().signal(this, warp, lane, address, given);
      } else {
        if (token != NO_TOKEN) {
          warp.registers().wide(token)[lane] = stateAt(warp, at);
        }
        send(warp, lane, at, given);
      }
    }
    if (stores) {
      view.write(warp, access, view.packed());
    }
  }

  @Override
  public void send(Warp warp, int lane, int address, int given) {
    update(warp, address, step.apply(warp, lane, stateAt(warp, address), given));
  }
}
