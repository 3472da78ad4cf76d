package org.simt.execute.isa.scalar;

import static org.simt.execute.warp.Lanes.COUNT;

import org.simt.execute.isa.Decoder;
import org.simt.execute.isa.Opcode;
import org.simt.execute.isa.Operation;
import org.simt.execute.isa.PtxType;
import org.simt.execute.isa.arithmetic.F32;
import org.simt.execute.warp.Registers;
import org.simt.execute.warp.Warp;

/** {@code selp} and {@code slct}. */
public final class Selections {
  private Selections() {}

  public static Operation decode(Decoder decoder) {
    PtxType type = Types.fundamental(decoder);
    return decoder.is(Opcode.SELP) ? new ByPredicate(decoder, type) : bySign(decoder, type);
  }

  private static Operation bySign(Decoder decoder, PtxType type) {
    PtxType tested = decoder.type(PtxType.S32, PtxType.F32);
    LaneOperation.Formula choose;
    if (tested == PtxType.S32) {
      choose = (a, b, c) -> (int) c >= 0 ? a : b;
    } else if (decoder.take("ftz")) {
      choose = (a, b, c) -> F32.flushed((int) c) >= 0 ? a : b;
    } else {
      choose = (a, b, c) -> F32.value((int) c) >= 0 ? a : b;
    }
    return LaneOperation.typed(decoder, choose, type, type, type, tested);
  }

  /** Selects with masks, since a host's branch on each lane would be mispredicted half the time. */
  private static final class ByPredicate extends Operation {
    private final boolean isWide;
    private final int result;
    private final int ifTrue;
    private final int ifFalse;
    private final int predicate;

    ByPredicate(Decoder decoder, PtxType type) {
      decoder.expectOperands(4);
      isWide = type.bits() == Long.SIZE;
      result = Result.of(decoder, type).row();
      ifTrue = Source.of(decoder, 1, type).row();
      ifFalse = Source.of(decoder, 2, type).row();
      predicate = decoder.predicate(decoder.operand(3));
    }

    @Override
    public void execute(Warp warp, int lanes) {
      Registers registers = warp.registers();
      int chosen = registers.predicate(predicate) & lanes;
      if (isWide) {
        selectWides(registers, chosen, lanes);
      } else {
        selectWords(registers, chosen, lanes);
      }
    }

    private void selectWords(Registers registers, int chosen, int lanes) {
      int[] a = registers.word(ifTrue);
      int[] b = registers.word(ifFalse);
      if (chosen == 0 || chosen == lanes) {
        registers.setWord(result, chosen == 0 ? b : a, lanes);
        return;
      }
      int[] d = registers.wordTarget(result, lanes);
      for (int i = 0; i < COUNT; i++) d[i] = b[i] ^ ((a[i] ^ b[i]) & -((chosen >>> i) & 1));
      registers.commitWord(result, lanes);
    }

    private void selectWides(Registers registers, int chosen, int lanes) {
      long[] a = registers.wide(ifTrue);
      long[] b = registers.wide(ifFalse);
      long[] d = registers.wideTarget(result, lanes);
      for (int i = 0; i < COUNT; i++) d[i] = b[i] ^ ((a[i] ^ b[i]) & -((chosen >>> i) & 1L));
      registers.commitWide(result, lanes);
    }
  }
}
