package org.simt.source.java.ssa;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.simt.diagnostic.SourceLocation;
import org.simt.execute.isa.Form;
import org.simt.execute.isa.Opcode;

/** A constant, or an instruction and its result. Values that are known to be equal are the same. */
public final class Value {
  enum Role {
    CONSTANT,
    /** Is left out unless its result is needed. */
    RESULT,
    /** Stays even if its result is not needed. */
    EFFECT,
    /** Takes one of its inputs, according to the block that control came from. */
    PHI
  }

  private final Role role;
  private final Kind kind;
  private final String template;
  private final @Nullable Form form;
  private final List<Value> inputs;
  private final long bits;
  private final @Nullable Block block;
  private final @Nullable SourceLocation line;

  /** For a phi, the block that supplies each input. */
  private final List<Block> suppliers = new ArrayList<>(0);

  Value(Kind kind, long bits) {
    this.role = Role.CONSTANT;
    this.kind = kind;
    this.template = "";
    this.form = null;
    this.inputs = List.of();
    this.bits = bits;
    this.block = null;
    this.line = null;
  }

  Value(
      Role role,
      Kind kind,
      String template,
      List<Value> inputs,
      Block block,
      @Nullable SourceLocation line) {
    this.role = role;
    this.kind = kind;
    this.template = template;
    this.form = formOf(template);
    this.inputs = inputs;
    this.bits = 0;
    this.block = block;
    this.line = line;
  }

  /** The form that a template starts with; null for a phi, or for text in braces. */
  private static @Nullable Form formOf(String template) {
    List<String> words = List.of(template.split(" ", 2)[0].split("\\.", -1));
    List<String> modifiers = words.subList(1, words.size());
    Opcode opcode = Opcode.named(words.get(0), modifiers);
    return opcode == null ? null : new Form(opcode, modifiers);
  }

  public Kind kind() {
    return kind;
  }

  public boolean isConstant() {
    return role == Role.CONSTANT;
  }

  /** Whether this is the integer or predicate constant {@code value}. */
  public boolean is(long value) {
    return isConstant() && bits == value;
  }

  /** A constant integer, extended with its sign, or the bits of a constant real. */
  public long bits() {
    return bits;
  }

  /** A constant real. */
  public double real() {
    return kind == Kind.FLOAT ? Float.intBitsToFloat((int) bits) : Double.longBitsToDouble(bits);
  }

  /** The instruction, as {@link Graph} describes it; empty for a constant or a phi. */
  public String template() {
    return template;
  }

  public boolean isResultOf(Opcode opcode) {
    return form != null && form.opcode() == opcode;
  }

  public boolean isResultOf(Form instruction) {
    return instruction.equals(form);
  }

  /** Whether its instruction names a signed type. */
  boolean isSigned() {
    return form != null && form.type().isSigned();
  }

  public Value input(int index) {
    return inputs.get(index);
  }

  /** Gives a phi the value that it takes when control comes from {@code supplier}. */
  public void supply(Block supplier, Value input) {
    suppliers.add(supplier);
    inputs.add(input);
  }

  Role role() {
    return role;
  }

  List<Value> inputs() {
    return inputs;
  }

  List<Block> suppliers() {
    return suppliers;
  }

  Block block() {
    return Objects.requireNonNull(block);
  }

  @Nullable SourceLocation line() {
    return line;
  }

  /** A constant as PTX writes it. */
  String literal() {
    return switch (kind) {
      case FLOAT -> String.format(Locale.ROOT, "0f%08X", (int) bits);
      case DOUBLE -> String.format(Locale.ROOT, "0d%016X", bits);
      default -> Long.toString(bits);
    };
  }
}
