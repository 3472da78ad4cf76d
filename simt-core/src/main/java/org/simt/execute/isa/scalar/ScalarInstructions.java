package org.simt.execute.isa.scalar;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.simt.execute.isa.Decoder;
import org.simt.execute.isa.Operation;
import org.simt.execute.isa.PtxType;

/** Sends an instruction to its family. A family is loaded only when a kernel uses it. */
public final class ScalarInstructions {
  private ScalarInstructions() {}

  /** The operation, or null if the instruction is not one of this package's. */
  public static @Nullable Operation decode(Decoder decoder) {
    return switch (decoder.name()) {
      case "mov" -> Moves.decode(decoder);
      case "cvt" -> Converts.decode(decoder);
      case "add", "sub", "mul", "mad" -> arithmetic(decoder);
      case "addc", "subc", "madc" -> new CarryOperation(decoder, false);
      case "mul24", "mad24" -> IntegerProducts.of24Bits(decoder);
      case "dp4a", "dp2a" -> IntegerProducts.dot(decoder);
      case "div", "rcp", "sqrt", "fma" -> division(decoder);
      case "rem", "sad" -> IntegerArithmetic.decode(decoder);
      case "abs", "neg", "min", "max" ->
          isFloat(decoder) ? FloatOrdering.decode(decoder) : IntegerArithmetic.decode(decoder);
      case "copysign" -> FloatOrdering.copySign(decoder);
      case "rsqrt", "sin", "cos", "lg2", "ex2", "tanh" -> Approximations.decode(decoder);
      case "and", "or", "xor", "not", "cnot" -> Logic.decode(decoder);
      case "lop3" -> new TruthTable(decoder);
      case "shl", "shr" -> Shifts.decode(decoder);
      case "shf" -> Shifts.funnel(decoder);
      case "prmt" -> BytePermutes.decode(decoder);
      case "popc", "clz", "brev", "bfind", "fns" -> BitSearches.decode(decoder);
      case "bfe", "bfi", "szext", "bmsk" -> BitFields.decode(decoder);
      case "setp", "set", "testp" -> Comparisons.decode(decoder);
      case "selp", "slct" -> Selections.decode(decoder);
      case "vadd", "vsub", "vabsdiff", "vmin", "vmax", "vshl", "vshr", "vset", "vmad" ->
          ScalarVideo.decode(decoder);
      case "vadd2", "vsub2", "vavrg2", "vabsdiff2", "vmin2", "vmax2", "vset2" ->
          PackedVideo.decode(decoder, 2);
      case "vadd4", "vsub4", "vavrg4", "vabsdiff4", "vmin4", "vmax4", "vset4" ->
          PackedVideo.decode(decoder, 4);
      default -> null;
    };
  }

  private static Operation arithmetic(Decoder decoder) {
    if (isFloat(decoder)) {
      return FloatArithmetic.decode(decoder);
    }
    if (decoder.take("cc")) {
      return new CarryOperation(decoder, true);
    }
    return decoder.name().startsWith("m")
        ? IntegerProducts.decode(decoder)
        : IntegerArithmetic.decode(decoder);
  }

  private static Operation division(Decoder decoder) {
    if (decoder.name().equals("div") && !isFloat(decoder)) {
      return IntegerArithmetic.decode(decoder);
    }
    List<String> modifiers = decoder.form().modifiers();
    return modifiers.contains("approx") || modifiers.contains("full")
        ? Approximations.decode(decoder)
        : FloatArithmetic.decode(decoder);
  }

  private static boolean isFloat(Decoder decoder) {
    for (String modifier : decoder.form().modifiers()) {
      PtxType type = PtxType.named(modifier);
      if (type != null) {
        return type.isFloat();
      }
    }
    return false;
  }
}
