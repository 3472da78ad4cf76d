package org.simt.execute.isa.control;

import org.jspecify.annotations.Nullable;
import org.simt.diagnostic.Finding;
import org.simt.execute.isa.Decoder;
import org.simt.execute.isa.Opcode;
import org.simt.execute.isa.Operand;
import org.simt.execute.isa.PtxType;
import org.simt.execute.warp.Barriers;
import org.simt.execute.warp.Continuation;
import org.simt.execute.warp.Fault;
import org.simt.execute.warp.Lanes;
import org.simt.execute.warp.Registers;
import org.simt.execute.warp.Warp;

/** {@code bar} and {@code barrier}: {@code .sync}, {@code .arrive} and {@code .red}. */
public final class BlockBarrier extends ControlOperation {
  private final boolean aligned;
  private final boolean waits;
  private final int id;
  private final int threads;
  private final int vote;
  private final @Nullable Continuation reduction;

  public BlockBarrier(Decoder decoder) {
    decoder.take("cta");
    aligned = decoder.take("aligned") || decoder.is(Opcode.BAR) || decoder.is(Opcode.BAR_RED);
    boolean reduces = decoder.is(Opcode.BAR_RED) || decoder.is(Opcode.BARRIER_RED);
    waits = reduces || !decoder.require("sync", "arrive", "red").equals("arrive");
    int first = reduces ? 1 : 0;
    boolean counted = !waits || decoder.operandCount() > 1 + 2 * first;
    decoder.expectOperands(1 + 2 * first + (counted ? 1 : 0));
    id = decoder.word(first, PtxType.U32);
    Operand count =
        counted ? decoder.operand(first + 1) : Operand.Immediate.of(Barriers.WHOLE_BLOCK);
    threads = decoder.word(count, PtxType.U32);
    vote =
        reduces ? decoder.predicate(decoder.operand(decoder.operandCount() - 1)) : Registers.TRUE;
    reduction = reduces ? reduction(decoder) : null;
  }

  /** Whether PTX requires the threads that meet here to do so at this very instruction. */
  public boolean isAligned() {
    return aligned;
  }

  private static Continuation reduction(Decoder decoder) {
    String operator = decoder.require("popc", "and", "or");
    if (operator.equals("popc")) {
      decoder.type(PtxType.U32);
      int result = decoder.wordResult(decoder.operand(0));
      return (warp, registers, lanes) ->
          registers.fillWord(result, warp.block().barriers().votesFor(), lanes);
    }
    decoder.type(PtxType.PRED);
    int result = decoder.predicateResult(decoder.operand(0));
    boolean needsAll = operator.equals("and");
    return (warp, registers, lanes) -> {
      Barriers barriers = warp.block().barriers();
      boolean holds = barriers.votesFor() >= (needsAll ? barriers.voters() : 1);
      registers.setPredicate(result, holds ? Lanes.ALL : 0, lanes);
    };
  }

  @Override
  public void execute(Warp warp, int lanes) {
    if (lanes == 0) {
      return;
    }
    Registers registers = warp.registers();
    int leader = Lanes.first(lanes);
    int barrier = registers.word(id)[leader];
    int count = registers.word(threads)[leader];
    if (barrier < 0 || barrier >= Barriers.COUNT) {
      String what = "uses barrier " + barrier + ", but a block has barriers 0 to 15";
      throw new Fault(Finding.Kind.TRAP, warp, leader, what);
    }
    if (count < 0 || count % Lanes.COUNT != 0) {
      String what = "gives a barrier " + count + " threads, which is not a multiple of 32";
      throw new Fault(Finding.Kind.TRAP, warp, leader, what);
    }
    Barriers barriers = warp.block().barriers();
    if (reduction != null) {
      barriers.vote(barrier, lanes, registers.predicate(vote));
    }
    if (waits) {
      barriers.sync(warp, lanes, barrier, count, reduction);
    } else {
      barriers.arrive(warp, lanes, barrier, count);
    }
  }
}
