package org.simt.compiler.lower;

import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.simt.execute.isa.Family;
import org.simt.execute.isa.Form;
import org.simt.execute.isa.Opcode;
import org.simt.execute.isa.Operand;
import org.simt.execute.isa.PtxType;
import org.simt.execute.isa.control.SpecialRegisters;
import org.simt.execute.isa.rules.OperandRule;
import org.simt.execute.warp.Space;
import org.simt.source.ptx.DataType;
import org.simt.source.ptx.Expression;
import org.simt.source.ptx.StateSpace;
import org.simt.source.ptx.Variable;

/**
 * Compares the operands of an instruction that decodes with their {@link OperandRule}s. This needs
 * what lowering forgets: how a register was declared, and which variable an address came from. Each
 * method gives what is wrong, or null.
 */
final class OperandCheck {
  private final Names names;
  private final Form form;

  OperandCheck(Names names, Form form) {
    this.names = names;
    this.form = form;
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
        boolean isResult = i == 0 && form.opcode().result() != Opcode.Result.NONE;
        cause = isResult ? result(operand, rule) : source(operand);
        cause = cause != null ? cause : value(operand, rule);
        cause = cause != null ? cause : range(operands, i, rule.range());
      } else {
        cause = address(operand, ((OperandRule.Address) rules.get(i)).space());
      }
      if (cause != null) {
        return cause;
      }
    }
    return null;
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

  private @Nullable String result(Expression operand, OperandRule.Value rule) {
    if (operand instanceof Expression.Sink) {
      return rule.mayBeSink() ? null : "its result cannot be thrown away with _";
    }
    return operand instanceof Expression.Offset
            || operand instanceof Expression.Element
            || variable(operand) != null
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

  private @Nullable String value(Expression operand, OperandRule.Value rule) {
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
    Binding.Memory variable = variable(operand);
    if (variable != null) {
      return addressOf(variable, operand);
    }
    if (operand instanceof Expression.Pair pair) {
      return value(pair.first(), rule);
    }
    if (operand instanceof Expression.Vector vector) {
      return elements(vector.elements(), rule);
    }
    if (form.opcode().family() == Family.MATRIX
        && form.opcode() != Opcode.MOVMATRIX
        && !rule.optional()
        && !isVectorRegister(operand)) {
      return operand + " must be a vector in braces";
    }
    return type == null ? null : scalar(operand, type, rule.mayBeWider());
  }

  private @Nullable String scalar(Expression operand, PtxType type, boolean mayBeWider) {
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
    Binding.Registers registers = registers(operand);
    if (registers == null) {
      return null;
    }
    DataType declared = registers.type();
    boolean fits =
        isVectorRegister(operand)
            ? fitsInVector(declared, type)
            : isOfKind(declared, type) && isOfSize(declared, type, mayBeWider);
    return fits ? null : mismatch(operand, declared, type);
  }

  private static String mismatch(Expression operand, DataType declared, PtxType type) {
    return "%s is a .%s register, which cannot be an operand of type .%s; declare it as bits, or convert it"
        .formatted(operand, declared, type);
  }

  private static boolean isOfSize(DataType declared, PtxType type, boolean mayBeWider) {
    int bits = declared == DataType.PRED ? 1 : Byte.SIZE * declared.bytes();
    return bits == type.bits() || (mayBeWider && bits > type.bits());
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

  private @Nullable String elements(List<Expression> elements, OperandRule.Value rule) {
    Set<DataType> declared = EnumSet.noneOf(DataType.class);
    Set<Class<?>> kinds = new HashSet<>();
    for (Expression element : elements) {
      Binding.Registers registers = registers(element);
      if (registers != null) {
        declared.add(registers.type());
      } else if (variable(element) != null) {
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
    for (DataType each : declared) {
      return fitsInVector(each, type) && (matrix || isOfSize(each, type, rule.mayBeWider()))
          ? null
          : mismatch(first, each, type);
    }
    return scalar(first, type, true);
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

  /** A variable's name stands for its address, which arithmetic takes only with an offset. */
  private @Nullable String addressOf(Binding.Memory variable, Expression operand) {
    if (form.opcode() == Opcode.CVTA && !form.has("to")) {
      return inSpace(variable, form.space());
    }
    if (form.sourceType().isFloat()) {
      return operand + " is an address, not a ." + form.sourceType() + "; read it with ld";
    }
    return form.opcode() == Opcode.MOV || operand instanceof Expression.Offset
        ? null
        : operand + " is a variable in memory; read it with ld, or take its address with mov";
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

  private @Nullable String address(Expression operand, @Nullable Space space) {
    String base;
    if (operand instanceof Expression.Address address) {
      base = address.base();
    } else if (operand instanceof Expression.Element element) {
      base = element.array();
    } else {
      return operand + " must be an address in brackets";
    }
    if (base == null) {
      return space == Space.LOCAL
          ? null
          : "only a .local address can be a constant; move it to a register";
    }
    Binding binding = names.find(base);
    if (binding instanceof Binding.Memory variable) {
      return inSpace(variable, space);
    }
    if (!(binding instanceof Binding.Registers registers)) {
      return null;
    }
    DataType type = registers.type();
    if (!type.isBits() && !type.isInteger()) {
      return base + " is a ." + type + " register, which cannot hold an address";
    }
    // ptxas lets the instructions that concern shared memory off.
    boolean concernsShared = form.opcode() == Opcode.CP || form.opcode().family() == Family.MATRIX;
    return type.bytes() == Integer.BYTES
            && (space == null || space == Space.GLOBAL)
            && !concernsShared
        ? base + " has 32 bits, and a global or generic address has 64"
        : null;
  }

  /** A generic address may name any variable that a kernel can write. */
  private static @Nullable String inSpace(Binding.Memory variable, @Nullable Space named) {
    StateSpace declared = variable.declaration().space();
    Space space = declared == StateSpace.PARAM ? Space.PARAMETER : variable.space();
    boolean fits =
        named == null
            ? space != Space.CONSTANT && space != Space.PARAMETER
            : named == space || named == variable.space();
    String modifier = "." + declared.name().toLowerCase(Locale.ROOT);
    return fits
        ? null
        : variable.declaration().name()
            + " is a "
            + modifier
            + " variable, so the instruction needs "
            + modifier;
  }

  private boolean isVectorRegister(Expression operand) {
    return operand instanceof Expression.Name name
        && names.find(name.name()) instanceof Binding.Registers registers
        && registers.operand() instanceof Operand.Vector;
  }

  private Binding.@Nullable Memory variable(Expression operand) {
    String name = operand instanceof Expression.Address ? null : Names.nameIn(operand);
    return name != null && names.find(name) instanceof Binding.Memory memory ? memory : null;
  }

  private Binding.@Nullable Registers registers(Expression operand) {
    String name =
        operand instanceof Expression.Name whole
            ? whole.name()
            : operand instanceof Expression.Component part ? part.name() : null;
    return name != null && names.find(name) instanceof Binding.Registers found ? found : null;
  }
}
