package org.simt.execute.isa.decode;

import org.simt.execute.isa.Decoder;
import org.simt.execute.isa.Opcode;
import org.simt.execute.isa.Operation;
import org.simt.execute.isa.PtxType;
import org.simt.execute.isa.control.NoEffect;
import org.simt.execute.warp.Warp;

/** Decodes the instructions that change no value. */
final class Hints {
  private Hints() {}

  /** Nothing reads a cache policy, so each is zero. */
  private static final class Policy extends Operation {
    private final int result;

    Policy(int result) {
      this.result = result;
    }

    @Override
    public void execute(Warp warp, int lanes) {
      warp.registers().fillWide(result, 0, lanes);
    }
  }

  /** Advice to the caches. */
  static Operation toCaches(Decoder decoder) {
    decoder.anySpace();
    decoder.takeAny("L1", "L2");
    decoder.takeStartingWith("L2::evict_");
    if (!decoder.is(Opcode.CREATEPOLICY)) {
      return new NoEffect();
    }
    decoder.require("range", "fractional", "cvt");
    decoder.type(PtxType.B64);
    decoder.takeStartingWith("L2::evict_");
    return new Policy(decoder.wideResult(decoder.operand(0)));
  }

  static Operation profilerEvent(Decoder decoder) {
    decoder.take("mask");
    return new NoEffect();
  }

  /** Warps trade registers within their block's share. */
  static Operation registerTrade(Decoder decoder) {
    decoder.require("inc", "dec");
    decoder.require("sync");
    decoder.require("aligned");
    decoder.require("u32");
    return new NoEffect();
  }

  /** A grid starts only when those before it in its stream have ended. */
  static Operation gridDependence(Decoder decoder) {
    decoder.require("launch_dependents", "wait");
    return new NoEffect();
  }
}
