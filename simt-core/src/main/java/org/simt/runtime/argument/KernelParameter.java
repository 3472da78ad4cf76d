package org.simt.runtime.argument;

import java.math.BigDecimal;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;
import org.simt.diagnostic.InvalidInputException;

/** One parameter of a kernel, which knows the arguments that it accepts. */
sealed interface KernelParameter permits JavaParameter, PtxParameter {
  /** Returns the type as the kernel's language spells it. */
  String type();

  /**
   * Stores one argument.
   *
   * @param role what to call an array that has no better name
   * @throws InvalidInputException with a clause that says what is wrong with the value
   */
  void bind(@Nullable Object value, String role, Arguments arguments);

  /** Returns the bits of a whole number that lies in a range. */
  static long wholeNumber(@Nullable Object value, BigInteger min, BigInteger max) {
    BigDecimal exact = exactValue(number(value));
    if (exact == null
        || exact.compareTo(new BigDecimal(min)) < 0
        || exact.compareTo(new BigDecimal(max)) > 0
        || (exact.signum() != 0 && exact.stripTrailingZeros().scale() > 0)) {
      throw new InvalidInputException(value + " is not a whole number from " + min + " to " + max);
    }
    return exact.longValue();
  }

  /** Returns an argument as a number; a boolean is 0 or 1, and a character its code. */
  static Number number(@Nullable Object value) {
    if (value instanceof Number number) {
      return number;
    } else if (value instanceof Boolean flag) {
      return flag ? 1 : 0;
    } else if (value instanceof Character character) {
      return (int) character;
    }
    throw mismatch(value);
  }

  /** Returns the error for an argument of the wrong kind. */
  static InvalidInputException mismatch(@Nullable Object value) {
    if (value != null && value.getClass().isArray()) {
      return new InvalidInputException(
          "a kernel cannot reach a %s on the host; pass gpu.copyOf(array)"
              .formatted(value.getClass().getSimpleName()));
    }
    String kind = "";
    if (value instanceof ArrayArgument array) {
      kind = array.kind();
    } else if (value != null
        && !(value instanceof StructArgument || value instanceof HandleArgument)) {
      kind = value.getClass().getSimpleName();
    }
    return new InvalidInputException(
        "cannot take " + (kind.isEmpty() ? value : "the " + kind + " " + value));
  }

  private static @Nullable BigDecimal exactValue(Number number) {
    if (number instanceof BigDecimal decimal) {
      return decimal;
    } else if (number instanceof BigInteger integer) {
      return new BigDecimal(integer);
    } else if (number instanceof Double || number instanceof Float) {
      return Double.isFinite(number.doubleValue()) ? new BigDecimal(number.doubleValue()) : null;
    }
    return BigDecimal.valueOf(number.longValue());
  }
}
