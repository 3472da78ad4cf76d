package org.simt.execute.isa;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.simt.diagnostic.InvalidInputException;
import org.simt.diagnostic.SourceLocation;
import org.simt.diagnostic.spelling.Spelling;
import org.simt.execute.isa.arithmetic.Rounding;
import org.simt.execute.warp.Registers;
import org.simt.execute.warp.Space;

/**
 * Takes one instruction apart for the class that builds its operation. That class takes each
 * modifier that it understands; one that is left over is refused, so that none is silently ignored.
 */
public final class Decoder {
  private final Form form;
  private final List<Operand> operands;
  private final SourceLocation location;
  private final ConstantPool constants;
  private final List<String> remaining;

  /** Errors point at {@code location}, and the instruction's constants are added to the pool. */
  public Decoder(
      Form form, List<Operand> operands, SourceLocation location, ConstantPool constants) {
    this.form = form;
    this.operands = operands;
    this.location = location;
    this.constants = constants;
    remaining = new ArrayList<>(form.modifiers());
    remaining.remove(form.opcode().selector());
  }

  public Form form() {
    return form;
  }

  public Opcode opcode() {
    return form.opcode();
  }

  public boolean is(Opcode opcode) {
    return form.opcode() == opcode;
  }

  /** Takes a modifier, and says whether it was there. */
  public boolean take(String modifier) {
    return remaining.remove(modifier);
  }

  /** Takes the first modifier that is one of these. */
  public @Nullable String takeAny(String... choices) {
    for (int i = 0; i < remaining.size(); i++) {
      if (Arrays.asList(choices).contains(remaining.get(i))) {
        return remaining.remove(i);
      }
    }
    return null;
  }

  /** Takes the first modifier that is one of these, and refuses a form that has none. */
  public String require(String... choices) {
    String chosen = takeAny(choices);
    if (chosen == null) {
      throw refuse("it needs one of ." + String.join(" .", choices));
    }
    return chosen;
  }

  /** Takes the first modifier that starts with a prefix. */
  public @Nullable String takeStartingWith(String prefix) {
    for (int i = 0; i < remaining.size(); i++) {
      if (remaining.get(i).startsWith(prefix)) {
        return remaining.remove(i);
      }
    }
    return null;
  }

  /** Takes the first modifier that names a type, which must be among these if any are given. */
  public PtxType type(PtxType... allowed) {
    for (int i = 0; i < remaining.size(); i++) {
      PtxType type = PtxType.named(remaining.get(i));
      if (type != null) {
        if (allowed.length > 0 && !Arrays.asList(allowed).contains(type)) {
          throw refuse("its type must be one of " + Arrays.toString(allowed) + ", not " + type);
        }
        remaining.remove(i);
        return type;
      }
    }
    if (remaining.isEmpty()) {
      throw refuse("it lacks a type");
    }
    List<String> types =
        Arrays.stream(allowed.length > 0 ? allowed : PtxType.values())
            .map(type -> "." + type)
            .toList();
    throw refuse(
        "it lacks a type that simt knows"
            + Spelling.suggest("." + remaining.get(remaining.size() - 1), types));
  }

  /** Takes the form's state space if it is one of these. Null stands for generic addresses. */
  public @Nullable Space space(SpaceName... allowed) {
    SpaceName name = form.spaceName();
    if (name == null || !Arrays.asList(allowed).contains(name)) {
      return null;
    }
    take(name.toString());
    return name.space();
  }

  /** Takes the form's state space, unless it is that of a function's parameters. */
  public @Nullable Space anySpace() {
    SpaceName name = form.spaceName();
    return name == null || name == SpaceName.PARAM_FUNC || name == SpaceName.FRAME
        ? null
        : space(name);
  }

  /** Takes a rounding modifier, if there is one; {@code suffix} is {@code i} for a whole number. */
  public @Nullable Rounding rounding(String suffix) {
    String name =
        takeAny("rn".concat(suffix), "rz".concat(suffix), "rm".concat(suffix), "rp".concat(suffix));
    if (name == null) {
      return null;
    }
    return switch (name.charAt(1)) {
      case 'n' -> Rounding.NEAREST_EVEN;
      case 'z' -> Rounding.TOWARD_ZERO;
      case 'm' -> Rounding.DOWN;
      default -> Rounding.UP;
    };
  }

  public int operandCount() {
    return operands.size();
  }

  public void expectOperands(int count) {
    if (operandCount() != count) {
      throw refuse("it takes " + operands(count) + ", not " + operandCount());
    }
  }

  public Operand operand(int position) {
    if (position >= operandCount()) {
      throw refuse("it needs more than " + operands(operandCount()));
    }
    return operands.get(position);
  }

  /** The elements of a vector; any other operand is a vector of one. */
  public List<Operand> elements(Operand operand) {
    return operand instanceof Operand.Vector vector ? vector.elements() : List.of(operand);
  }

  /** A source of at most 32 bits, as {@link Registers#word} takes it. */
  public int word(Operand operand, PtxType type) {
    if (operand instanceof Operand.Register register && !register.isWide()) {
      return register.index();
    }
    return constants.word(constant(operand, type));
  }

  public int word(int position, PtxType type) {
    return word(operand(position), type);
  }

  /** A source of 64 bits, as {@link Registers#wide} takes it. */
  public int wide(Operand operand, PtxType type) {
    if (operand instanceof Operand.Register register && register.isWide()) {
      return register.index();
    }
    return constants.wide(constant(operand, type));
  }

  public int wide(int position, PtxType type) {
    return wide(operand(position), type);
  }

  /** A source, as {@link Registers#predicate} takes it. */
  public int predicate(Operand operand) {
    if (operand instanceof Operand.Immediate immediate) {
      return immediate.bits() == 0 ? Registers.TRUE + 1 : Registers.TRUE;
    }
    if (operand instanceof Operand.Predicate predicate) {
      return 2 * predicate.index() + (predicate.negated() ? 1 : 0);
    }
    throw refuse("an operand must be a predicate");
  }

  /** A destination of either width. */
  public Operand.Register register(Operand operand) {
    if (operand instanceof Operand.Register register) {
      return register;
    }
    throw refuse("its result must go to a register that is not a predicate");
  }

  public int wordResult(Operand operand) {
    if (register(operand).isWide()) {
      throw refuse("its result does not go to a 64-bit register");
    }
    return register(operand).index();
  }

  public int wideResult(Operand operand) {
    if (!register(operand).isWide()) {
      throw refuse("its result needs a 64-bit register");
    }
    return register(operand).index();
  }

  public int predicateResult(Operand operand) {
    if (operand instanceof Operand.Predicate predicate && !predicate.negated()) {
      return 2 * predicate.index();
    }
    throw refuse("its result must go to a predicate register");
  }

  /** An operand that has to be an integer literal. */
  public long literal(Operand operand) {
    if (operand instanceof Operand.Immediate immediate
        && immediate.notation() == Operand.Immediate.Notation.INTEGER) {
      return immediate.bits();
    }
    throw refuse("an operand must be an integer constant");
  }

  /** An error that names the instruction, its place and this cause. */
  public InvalidInputException refuse(String cause) {
    return refusal(location, form.toString(), cause);
  }

  /** The same error, for an instruction that has no form. */
  public static InvalidInputException refusal(SourceLocation place, String text, String cause) {
    return new InvalidInputException(place, "cannot run " + text + ": " + cause);
  }

  /** Refuses the instruction if a modifier has not been taken. */
  public void expectNoMoreModifiers() {
    if (!remaining.isEmpty()) {
      throw refuse("." + remaining.get(0) + " is not a modifier that this instruction takes");
    }
  }

  private Operand constant(Operand operand, PtxType type) {
    if (operand instanceof Operand.LaunchValue value) {
      return value.bytes() > type.bytes()
          ? new Operand.LaunchValue(value.offset(), type.bytes(), false)
          : value;
    }
    if (operand instanceof Operand.Immediate immediate) {
      long mask = type.bits() >= Long.SIZE ? -1 : (1L << type.bits()) - 1;
      return Operand.Immediate.of(immediate.bitsAs(type) & mask);
    }
    throw refuse(
        operand instanceof Operand.Register register
            ? "a " + register.bits() + "-bit register cannot be an operand of type ." + type
            : "an operand of type ." + type + " must be a register or a constant");
  }

  private static String operands(int count) {
    return count + (count == 1 ? " operand" : " operands");
  }
}
