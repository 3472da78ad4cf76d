package org.simt.config.parameter;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.StringJoiner;

/**
 * The values that a parameter may take, and how they are written.
 *
 * @param <T> the type of a value
 */
public sealed interface Domain<T> {
  /** Returns the value that {@code text} stands for, if it is in this domain. */
  Optional<T> parse(String text);

  /** Completes the sentence "it must be ...". */
  String describe();

  /** Returns the one spelling of {@code value}, which {@link #parse} accepts. */
  default String format(T value) {
    return value.toString();
  }

  /** Whole numbers of 64 bits, in decimal, hexadecimal or exponent notation. */
  record Longs(long min, long max) implements Domain<Long> {
    @Override
    public Optional<Long> parse(String text) {
      try {
        long value =
            text.regionMatches(true, 0, "0x", 0, 2)
                ? Long.decode(text)
                : new BigDecimal(text).longValueExact();
        return value >= min && value <= max ? Optional.of(value) : Optional.empty();
      } catch (NumberFormatException | ArithmeticException notWhole) {
        return Optional.empty();
      }
    }

    @Override
    public String describe() {
      return "a whole number from " + min + " to " + max;
    }
  }

  /** Whole numbers of 32 bits, or only the powers of two among them. */
  record Ints(int min, int max, boolean powerOfTwo) implements Domain<Integer> {
    @Override
    public Optional<Integer> parse(String text) {
      Optional<Long> value = new Longs(min, max).parse(text);
      return value.isEmpty() || (powerOfTwo && Long.bitCount(value.get()) != 1)
          ? Optional.empty()
          : Optional.of(value.get().intValue());
    }

    @Override
    public String describe() {
      return (powerOfTwo ? "a power of two" : "a whole number") + " from " + min + " to " + max;
    }
  }

  /** Whole numbers with commas between them, which may have to rise. */
  record Steps(int min, int max, boolean rising) implements Domain<List<Integer>> {
    @Override
    public Optional<List<Integer>> parse(String text) {
      List<Integer> steps = new ArrayList<>();
      int least = min;
      for (String word : text.split(",", -1)) {
        Optional<Integer> step = new Ints(least, max, false).parse(word.strip());
        if (step.isEmpty()) {
          return Optional.empty();
        }
        steps.add(step.get());
        least = rising ? step.get() + 1 : min;
      }
      return Optional.of(List.copyOf(steps));
    }

    @Override
    public String describe() {
      return (rising ? "rising " : "")
          + "whole numbers from "
          + min
          + " to "
          + max
          + ", with commas between them";
    }

    @Override
    public String format(List<Integer> steps) {
      StringJoiner text = new StringJoiner(",");
      for (int step : steps) {
        text.add(Integer.toString(step));
      }
      return text.toString();
    }
  }

  /** Real numbers. */
  record Reals(double min, double max) implements Domain<Double> {
    @Override
    public Optional<Double> parse(String text) {
      try {
        double value = new BigDecimal(text).doubleValue();
        return value >= min && value <= max ? Optional.of(value) : Optional.empty();
      } catch (NumberFormatException notANumber) {
        return Optional.empty();
      }
    }

    @Override
    public String describe() {
      return "a number from " + format(min) + " to " + format(max);
    }

    @Override
    public String format(Double value) {
      return BigDecimal.valueOf(value).stripTrailingZeros().toPlainString();
    }
  }

  /** Yes or no. */
  record Flags() implements Domain<Boolean> {
    @Override
    public Optional<Boolean> parse(String text) {
      return switch (text.toLowerCase(Locale.ROOT)) {
        case "true" -> Optional.of(true);
        case "false" -> Optional.of(false);
        default -> Optional.empty();
      };
    }

    @Override
    public String describe() {
      return "true or false";
    }
  }

  /** A policy's name, with its parameters after a colon. The policy itself checks those. */
  record Policies() implements Domain<String> {
    @Override
    public Optional<String> parse(String text) {
      return text.isEmpty() ? Optional.empty() : Optional.of(text);
    }

    @Override
    public String describe() {
      return "NAME or NAME:KEY=VALUE,...";
    }
  }
}
