package org.simt.execute.isa.rules;

import static java.util.Objects.requireNonNull;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.simt.execute.isa.Form;
import org.simt.execute.isa.PtxType;
import org.simt.execute.warp.Space;

/** What may stand as one operand. */
public sealed interface OperandRule {
  boolean optional();

  /** An address in brackets, in a space or else generic. */
  record Address(@Nullable Space space) implements OperandRule {
    @Override
    public boolean optional() {
      return false;
    }
  }

  /** {@code [map, {coordinates}]}: a tensor map's generic address, and a place in its tensor. */
  record Tensor() implements OperandRule {
    @Override
    public boolean optional() {
      return false;
    }
  }

  /** The handle of a texture or a surface in brackets, with any coordinates. */
  record Image() implements OperandRule {
    @Override
    public boolean optional() {
      return false;
    }
  }

  /**
   * A register or a constant.
   *
   * @param type null if the decoder is the only judge of it
   * @param mayBeWider whether a register may have more bits than the type
   * @param mayBeSink whether {@code _} may stand for the whole result
   */
  record Value(
      @Nullable PtxType type,
      boolean constantOnly,
      boolean mayBeWider,
      boolean mayBeSink,
      @Nullable Range range,
      boolean optional)
      implements OperandRule {
    private static final Pattern WORD =
        Pattern.compile("([a-z0-9]+)(\\+)?(_)?(?:=(\\d+)\\.\\.(\\w*)(?:/(\\d+))?)?(\\?)?");
  }

  /** The integer constants that an operand may be: multiples of a step, between two bounds. */
  record Range(long least, long most, int step) {
    /** As the upper bound, stands for the constant in the operand before. */
    public static final long PREVIOUS = -1;
  }

  /**
   * Reads {@code []} or {@code [shared]} for an address, and {@code [map]} for a place in a tensor.
   * A value is a type, then {@code +} if it may be wider, {@code _} if it may be a sink, {@code
   * =LEAST..MOST/STEP}, and {@code ?} if it is optional. The type may be the form's {@code first}
   * or {@code last}, twice as {@code wide} as the first, or that of a matrix product's {@code
   * factor}; or {@code any}, or {@code constant}.
   */
  static OperandRule parse(String word, Form form) {
    if (word.equals("[map]")) {
      return new Tensor();
    }
    if (word.equals("[image]")) {
      return new Image();
    }
    if (word.startsWith("[")) {
      return new Address(
          word.equals("[]") ? form.space() : word.equals("[shared]") ? Space.SHARED : Space.GLOBAL);
    }
    Matcher parts = Value.WORD.matcher(word);
    if (!parts.matches()) {
      throw new IllegalArgumentException(word);
    }
    return new Value(
        type(parts.group(1), form),
        parts.group(1).equals("constant"),
        parts.group(2) != null,
        parts.group(3) != null,
        parts.group(4) == null ? null : range(parts.group(4), parts.group(5), parts.group(6)),
        parts.group(7) != null);
  }

  private static @Nullable PtxType type(String name, Form form) {
    return switch (name) {
      case "any", "constant" -> null;
      case "first" -> form.type();
      case "last" -> form.sourceType();
      case "factor" -> form.factorType();
      case "wide" -> form.type().bits() == Short.SIZE ? PtxType.U32 : PtxType.U64;
      default -> requireNonNull(PtxType.named(name));
    };
  }

  private static Range range(String least, String most, @Nullable String step) {
    long bound =
        most.isEmpty()
            ? Long.MAX_VALUE
            : most.equals("previous") ? Range.PREVIOUS : Long.parseLong(most);
    return new Range(Long.parseLong(least), bound, step == null ? 1 : Integer.parseInt(step));
  }
}
