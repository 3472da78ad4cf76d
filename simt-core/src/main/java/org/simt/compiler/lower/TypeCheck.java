package org.simt.compiler.lower;

import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.simt.execute.isa.Family;
import org.simt.execute.isa.Form;
import org.simt.execute.isa.Opcode;
import org.simt.execute.isa.Operand;
import org.simt.execute.isa.PtxType;
import org.simt.execute.isa.rules.OperandRule;
import org.simt.source.ptx.DataType;
import org.simt.source.ptx.Expression;
import org.simt.source.ptx.Variable;

/**
 * Compares registers, as they were declared, and constants with the types that an instruction gives
 * them. Each method gives what is wrong, or null.
 */
final class TypeCheck {
  private final Names names;
  private final Form form;

  TypeCheck(Names names, Form form) {
    this.names = names;
    this.form = form;
  }

  /** The values that a call passes, against the parameters or results that its callee declares. */
  @Nullable String objectionToPassing(List<Expression> values, List<Variable> declared) {
    for (int i = 0; i < Math.min(values.size(), declared.size()); i++) {
      Variable formal = declared.get(i);
      PtxType type = PtxType.named(formal.type().toString());
      String cause =
          type == null || !formal.dimensions().isEmpty()
              ? null
              : scalar(values.get(i), type, formal.sizeBytes() == 1);
      if (cause != null) {
        return cause;
      }
    }
    return null;
  }

  @Nullable String scalar(Expression operand, PtxType type, boolean mayBeWider) {
    if (operand instanceof Expression.Int) {
      return type.isFloat() || isPair(type)
          ? operand + " is an integer, and " + constantsOf(type)
          : null;
    }
    if (operand instanceof Expression.Real real) {
      boolean fits =
          type == PtxType.F32
              || type == PtxType.F64
              || type == (real.single() ? PtxType.B32 : PtxType.B64);
      return fits ? null : operand + " is a real number, and " + constantsOf(type);
    }
    Binding.Registers registers = names.registersIn(operand);
    if (registers == null) {
      return null;
    }
    DataType declared = registers.type();
    boolean fits =
        isVectorRegister(operand) ? fitsInVector(declared, type) : fits(declared, type, mayBeWider);
    return fits ? null : mismatch(operand, declared, type);
  }

  @Nullable String elements(List<Expression> elements, OperandRule.Value rule) {
    Set<DataType> declared = EnumSet.noneOf(DataType.class);
    Set<Class<?>> kinds = new HashSet<>();
    for (Expression element : elements) {
      Binding.Registers registers = names.registersIn(element);
      if (registers != null) {
        declared.add(registers.type());
      } else if (names.variableIn(element) != null) {
        return element + " is a variable in memory, which a vector cannot hold";
      }
      kinds.add(element.getClass());
    }
    if (declared.stream().map(DataType::bytes).distinct().count() > 1) {
      return "the registers of a vector must have one size";
    }
    if (declared.stream().anyMatch(DataType::isInteger)
        && declared.stream().noneMatch(DataType::isBits)
        && (declared.contains(DataType.F32) || declared.contains(DataType.F64))) {
      return "a vector cannot hold both integer and floating-point registers";
    }
    PtxType type = rule.type();
    Expression first = elements.get(0);
    boolean matrix = form.opcode().family() == Family.MATRIX;
    if (!matrix && kinds.equals(Set.of(Expression.Sink.class))) {
      return "a vector needs an element that is not _";
    }
    if (matrix && declared.stream().anyMatch(each -> each.bytes() < Integer.BYTES)) {
      return "a matrix's registers have at least 32 bits";
    }
    if (form.opcode() == Opcode.MOV && form.vectorLength() == 1) {
      return form.type().isBits() ? null : "packing and unpacking take a type such as .b64";
    }
    // A vector of unlike elements counts as bits.
    if (type == null || kinds.size() > 1 || declared.size() > 1) {
      return null;
    }
    if (declared.isEmpty()) {
      return scalar(first, type, true);
    }
    DataType all = declared.iterator().next();
    return fitsInVector(all, type) && (matrix || isOfSize(all, type, rule.mayBeWider()))
        ? null
        : mismatch(first, all, type);
  }

  boolean isVectorRegister(Expression operand) {
    return operand instanceof Expression.Name name
        && names.find(name.name()) instanceof Binding.Registers registers
        && registers.operand() instanceof Operand.Vector;
  }

  static boolean fits(DataType declared, PtxType type, boolean mayBeWider) {
    return isOfKind(declared, type) && isOfSize(declared, type, mayBeWider);
  }

  private static String mismatch(Expression operand, DataType declared, PtxType type) {
    return "%s is a .%s register, which cannot be an operand of type .%s; declare it as bits, or convert it"
        .formatted(operand, declared, type);
  }

  private static String constantsOf(PtxType type) {
    return switch (type) {
      case F32, F64 -> "a constant of type ." + type + " is written as 1.0";
      case B32 -> "the bits of one are written as 0f3F800000";
      default ->
          type.isFloat() || isPair(type)
              ? "an operand of type ." + type + " must be a register"
              : "its type is ." + type;
    };
  }

  private static boolean isOfSize(DataType declared, PtxType type, boolean mayBeWider) {
    int bits = declared == DataType.PRED ? 1 : Byte.SIZE * declared.bytes();
    return bits == type.bits() || (mayBeWider && bits > type.bits());
  }

  /**
   * Untyped bits go with anything; else integers go with integers, and a float with its own type.
   */
  private static boolean isOfKind(DataType declared, PtxType type) {
    if (declared.isBits() || type.isBits() || declared.name().equals(type.name())) {
      return true;
    }
    return !type.isFloat()
        && (declared == DataType.F16X2 || (declared.isInteger() && !isPair(type)));
  }

  private static boolean isPair(PtxType type) {
    return type == PtxType.U16X2 || type == PtxType.S16X2;
  }

  /** In a vector, integers count as bits. A matrix's registers may hold pairs of its elements. */
  private boolean fitsInVector(DataType declared, PtxType type) {
    return isOfKind(declared, type)
        || (form.opcode().family() == Family.MATRIX
            ? declared == DataType.F16X2 && type != PtxType.F32
            : declared.isInteger());
  }
}
