package org.simt.execute.isa.decode;

import java.util.List;
import org.simt.diagnostic.spelling.Spelling;
import org.simt.execute.isa.ConstantPool;
import org.simt.execute.isa.Decoder;
import org.simt.execute.isa.Form;
import org.simt.execute.isa.Operation;
import org.simt.execute.isa.collective.CollectiveInstructions;
import org.simt.execute.isa.control.ControlInstructions;
import org.simt.execute.isa.memory.MemoryInstructions;
import org.simt.execute.isa.scalar.ScalarInstructions;
import org.simt.execute.isa.tensor.TensorInstructions;

/** Every instruction that simt runs. */
public final class InstructionSet {
  /** What a misspelt name is compared with. */
  private static final String COMMON_NAMES =
      """
      add addc sub subc mul mul24 mad mad24 madc fma div rem abs neg min max sad dp2a dp4a rcp \
      sqrt rsqrt sin cos lg2 ex2 tanh copysign testp and or xor not cnot lop3 shl shr shf popc clz \
      brev bfind bfe bfi prmt mov cvt cvta set setp selp slct ld ldu st cp atom red prefetch \
      isspacep fence membar mbarrier bar barrier shfl vote match redux activemask elect bra brx \
      call ret exit trap nanosleep alloca mma wmma ldmatrix stmatrix movmatrix""";

  private InstructionSet() {}

  /**
   * Decodes one instruction, adding its constants to the pool.
   *
   * @throws org.simt.diagnostic.InvalidInputException if it is unknown or malformed
   */
  public static Operation decode(Form form, ConstantPool constants) {
    return Decoder.decode(form, constants, InstructionSet::dispatch);
  }

  private static Operation dispatch(Decoder decoder) {
    String missing = MissingFeatures.usedBy(decoder.name(), decoder.form().modifiers());
    if (missing != null) {
      throw decoder.refuse("simt does not run " + missing + "; docs/ptx.md lists what it does");
    }
    // Control comes first: a mov from a special register is its own.
    Operation operation = ControlInstructions.decode(decoder);
    if (operation == null) {
      operation = ScalarInstructions.decode(decoder);
    }
    if (operation == null) {
      operation = MemoryInstructions.decode(decoder);
    }
    if (operation == null) {
      operation = CollectiveInstructions.decode(decoder);
    }
    if (operation == null) {
      operation = TensorInstructions.decode(decoder);
    }
    if (operation == null) {
      String nearest = Spelling.suggest(decoder.name(), List.of(COMMON_NAMES.split(" ", -1)));
      throw decoder.refuse("simt does not know this instruction" + nearest);
    }
    return operation;
  }
}
