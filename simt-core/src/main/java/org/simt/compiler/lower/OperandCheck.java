package org.simt.compiler.lower;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.simt.execute.isa.Family;
import org.simt.execute.isa.Form;
import org.simt.execute.isa.Opcode;
import org.simt.execute.isa.PtxType;
import org.simt.execute.isa.control.SpecialRegisters;
import org.simt.execute.isa.rules.OperandRule;
import org.simt.execute.warp.Space;
import org.simt.source.ptx.Expression;

/**
 * Compares the operands of an instruction that decodes with their {@link OperandRule}s. This needs
 * what lowering forgets: how a register was declared, and which variable an address came from. Each
 * method gives what is wrong, or null.
 */
final class OperandCheck {
  private final Names names;
  private final Form form;
  private final TypeCheck types;
  private final AddressCheck addresses;

  OperandCheck(Names names, Form form) {
    this.names = names;
    this.form = form;
    types = new TypeCheck(names, form);
    addresses = new AddressCheck(names, form);
  }

  @Nullable String objection(List<Expression> operands, List<OperandRule> rules) {
    int count = operands.size();
    if (count > rules.size() || (count < rules.size() && !rules.get(count).optional())) {
      return "it has too " + (count > rules.size() ? "many" : "few") + " operands";
    }
    for (int i = 0; i < count; i++) {
      Expression operand = operands.get(i);
      String cause;
      if (rules.get(i) instanceof OperandRule.Value rule) {
        if (isPlainlyRight(operand, rule)) {
          continue;
        }
        boolean isResult = i == 0 && form.opcode().result() != Opcode.Result.NONE;
        cause = isResult ? result(operand, rule) : source(operand);
        cause = cause != null ? cause : value(operand, i, rule);
        cause = cause != null ? cause : range(operands, i, rule.range());
      } else if (rules.get(i) instanceof OperandRule.Image) {
        cause = ImagePlaces.objection(operand, form, types);
      } else if (rules.get(i) instanceof OperandRule.Tensor) {
        cause = placeInTensor(operand);
      } else {
        cause = addresses.address(operand, ((OperandRule.Address) rules.get(i)).space());
      }
      if (cause != null) {
        return cause;
      }
    }
    return null;
  }

  private @Nullable String placeInTensor(Expression operand) {
    if (!(operand instanceof Expression.Coordinates place)
        || !(place.parts().get(0) instanceof Expression.Name map)
        || !(place.parts().get(1) instanceof Expression.Vector coordinates)) {
      return operand + " must be [map, {coordinates}]";
    }
    String cause = addresses.address(new Expression.Address(map.name(), 0), Space.GLOBAL);
    for (Expression coordinate : coordinates.elements()) {
      cause = cause != null ? cause : types.scalar(coordinate, PtxType.S32, false);
    }
    return cause;
  }

  /** Nearly every operand is a register of the right type, which one look-up shows. */
  private boolean isPlainlyRight(Expression operand, OperandRule.Value rule) {
    return operand instanceof Expression.Name name
        && names.find(name.name()) instanceof Binding.Registers registers
        && form.opcode().family() != Family.MATRIX
        && rule.type() != null
        && TypeCheck.fits(registers.type(), rule.type(), rule.mayBeWider());
  }

  private @Nullable String result(Expression operand, OperandRule.Value rule) {
    if (operand instanceof Expression.Sink) {
      return rule.mayBeSink() ? null : "its result cannot be thrown away with _";
    }
    return operand instanceof Expression.Offset
            || operand instanceof Expression.Element
            || names.variableIn(operand) != null
        ? "its result must go to a register, not to " + operand
        : null;
  }

  private static @Nullable String source(Expression operand) {
    boolean sink =
        operand instanceof Expression.Sink
            || (operand instanceof Expression.Vector vector
                && vector.elements().contains(new Expression.Sink()));
    return sink ? "_ can stand only for a result" : null;
  }

  private @Nullable String value(Expression operand, int position, OperandRule.Value rule) {
    PtxType type = rule.type();
    if (rule.constantOnly() && !(operand instanceof Expression.Int)) {
      return operand + " must be an integer constant";
    }
    String special = names.specialRegisterIn(operand);
    if (special != null) {
      return specialRegister(special);
    }
    if (operand instanceof Expression.Address) {
      return operand + " is an address, and a value belongs there";
    }
    Binding.Memory variable = names.variableIn(operand);
    if (variable != null) {
      return addresses.addressOf(variable, operand);
    }
    if (operand instanceof Expression.Pair pair) {
      return value(pair.first(), position, rule);
    }
    if (operand instanceof Expression.Vector vector) {
      return types.elements(vector.elements(), rule);
    }
    if (form.opcode().family() == Family.MATRIX
        && form.opcode() != Opcode.MOVMATRIX
        && form.opcode() != Opcode.WGMMA_MMA_ASYNC
        && position < 4 // a sparse product's metadata follows its matrices
        && !rule.optional()
        && !types.isVectorRegister(operand)) {
      return operand + " must be a vector in braces";
    }
    return type == null ? null : types.scalar(operand, type, rule.mayBeWider());
  }

  private @Nullable String specialRegister(String name) {
    PtxType type = form.sourceType();
    int bits = SpecialRegisters.bits(name);
    boolean moves = form.opcode() == Opcode.MOV;
    if (!moves && (form.opcode() != Opcode.CVT || form.type().isFloat() || form.has("pack"))) {
      return name + " is a special register; move it to a register with mov first";
    }
    boolean mayBeCut = !moves || SpecialRegisters.wasNarrower(name);
    return !type.isFloat()
            && (type.bits() == bits || (mayBeCut && type.bits() > 1 && type.bits() < bits))
        ? null
        : name + " has the type " + (bits == 1 ? ".pred" : ".u" + bits) + ", not ." + type;
  }

  private static @Nullable String range(
      List<Expression> operands, int position, OperandRule.@Nullable Range range) {
    if (range == null || !(operands.get(position) instanceof Expression.Int number)) {
      return null;
    }
    long most =
        range.most() == OperandRule.Range.PREVIOUS
                && operands.get(position - 1) instanceof Expression.Int bound
            ? bound.value()
            : range.most();
    long value = number.value();
    if (value >= range.least() && value <= most && value % range.step() == 0) {
      return null;
    }
    String bounds =
        most == range.least()
            ? String.valueOf(most)
            : most == Long.MAX_VALUE
                ? "at least " + range.least()
                : "from " + range.least() + " to " + most;
    String step = range.step() == 1 ? "" : " and a multiple of " + range.step();
    return "operand " + (position + 1) + " must be " + bounds + step + ", not " + number;
  }
}
