package org.simt.execute.isa.scalar;

import org.simt.execute.isa.Decoder;
import org.simt.execute.isa.Operand;
import org.simt.execute.isa.Operation;
import org.simt.execute.isa.PtxType;
import org.simt.execute.warp.Warp;

/** {@code mov} between registers, from constants, and into and out of vectors. */
public final class Moves {
  private Moves() {}

  public static Operation decode(Decoder decoder) {
    if (decoder.take("pred")) {
      return PredicateOperation.of(decoder);
    }
    decoder.expectOperands(2);
    String vector = decoder.takeAny("v2", "v4");
    PtxType type = decoder.take("b128") ? PtxType.B128 : Types.fundamental(decoder);
    if (vector != null) {
      return Repack.ofVector(decoder, type, vector.equals("v2") ? 2 : 4);
    }
    if (decoder.operand(0) instanceof Operand.Vector
        || decoder.operand(1) instanceof Operand.Vector) {
      return Repack.ofParts(decoder, type);
    }
    return copy(Result.of(decoder, type), Source.of(decoder, 1, type));
  }

  /** Copies a register or a constant into a register of the same width. */
  static Operation copy(Result result, Source source) {
    return result.isWide()
        ? new CopyWide(result.row(), source.row())
        : new CopyWord(result.row(), source.row());
  }

  private static final class CopyWord extends Operation {
    private final int d;
    private final int a;

    CopyWord(int d, int a) {
      this.d = d;
      this.a = a;
    }

    @Override
    public void execute(Warp warp, int lanes) {
      warp.registers().setWord(d, warp.registers().word(a), lanes);
    }
  }

  private static final class CopyWide extends Operation {
    private final int d;
    private final int a;

    CopyWide(int d, int a) {
      this.d = d;
      this.a = a;
    }

    @Override
    public void execute(Warp warp, int lanes) {
      warp.registers().setWide(d, warp.registers().wide(a), lanes);
    }
  }
}
