package org.simt.execute.isa.control;

import org.jspecify.annotations.Nullable;
import org.simt.execute.isa.Decoder;
import org.simt.execute.isa.Operand;
import org.simt.execute.isa.Operation;
import org.simt.execute.warp.Registers;

/** Decodes this package's instructions, but for branches and calls: the compiler builds those. */
public final class ControlInstructions {
  private ControlInstructions() {}

  /** The operation, or null if the instruction belongs to another family. */
  public static @Nullable Operation decode(Decoder decoder) {
    return switch (decoder.name()) {
      case "bar", "barrier" -> isOfBlock(decoder) ? new BlockBarrier(decoder) : null;
      case "nanosleep" -> new Sleep(decoder);
      case "trap", "brkpt" -> new Trap(decoder);
      case "simt" ->
          decoder.require("bounds", "branch").equals("bounds")
              ? new IndexCheck(decoder)
              : new WrittenBranch(Registers.TRUE);
      case "pmevent" -> {
        decoder.take("mask");
        yield new NoEffect();
      }
      case "setmaxnreg" -> {
        // Warps trade registers within their block's share, which changes no value.
        decoder.require("inc", "dec");
        decoder.require("sync");
        decoder.require("aligned");
        decoder.require("u32");
        yield new NoEffect();
      }
      case "griddepcontrol" -> {
        // A grid starts only when those before it in its stream have ended.
        decoder.require("launch_dependents", "wait");
        yield new NoEffect();
      }
      case "mov" ->
          decoder.operand(1) instanceof Operand.Special special
              ? SpecialRegisters.decode(decoder, special.name())
              : null;
      default -> null;
    };
  }

  private static boolean isOfBlock(Decoder decoder) {
    return !decoder.form().modifiers().contains("warp")
        && !decoder.form().modifiers().contains("cluster");
  }
}
