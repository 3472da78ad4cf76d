package org.simt.source.java;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.simt.source.java.ssa.Condition;
import org.simt.source.java.ssa.Graph;
import org.simt.source.java.ssa.Kind;
import org.simt.source.java.ssa.Memory;
import org.simt.source.java.ssa.Value;

/** Turns one call of {@code Simt.printf} into C's, and checks its format against its arguments. */
final class Printf {
  /** CUDA's limit. */
  static final int MOST_ARGUMENTS = 32;

  /** Flags, width and precision; C's length, which the argument's type replaces; the conversion. */
  private static final Pattern SPECIFIER = Pattern.compile("%([-+ #0-9.]*)[hl]*(.?)");

  private final Translation translation;
  private final Graph graph;
  private final List<Value> values = new ArrayList<>();

  Printf(Translation translation) {
    this.translation = translation;
    this.graph = translation.graph;
  }

  void print(Item format, Item arguments) {
    if (!(format instanceof Item.Text text) || !(arguments instanceof Item.Varargs varargs)) {
      throw translation.refuse("calls printf with a format that is not a constant");
    }
    Iterator<Item> remaining = varargs.arguments().iterator();
    String converted =
        SPECIFIER
            .matcher(text.text())
            .replaceAll(
                found ->
                    Matcher.quoteReplacement(specifier(found.group(1), found.group(2), remaining)));
    if (remaining.hasNext()) {
      throw translation.refuse("gives printf more arguments than its format has places for");
    }
    new RuntimeCalls(translation).print(translation.variables.string(converted), pack());
  }

  private String specifier(String flags, String conversion, Iterator<Item> remaining) {
    if (conversion.equals("%") || conversion.equals("n")) {
      return conversion.equals("n") ? "\n" : "%%";
    }
    if (!remaining.hasNext()) {
      throw translation.refuse("gives printf no argument for %" + flags + conversion);
    }
    Item argument = remaining.next();
    if (argument instanceof Item.Text text && conversion.equals("s")) {
      values.add(translation.variables.string(text.text()));
      return '%' + flags + 's';
    }
    if (argument instanceof Item.Boxed boxed
        && !conversion.isEmpty()
        && accepts(boxed.type()).contains(conversion)) {
      return '%' + flags + pass(boxed, conversion);
    }
    throw translation.refuse(
        "gives printf an argument that does not fit %"
            + flags
            + conversion
            + "; use %d for an integer,"
            + " %f for a real, %b for a boolean, %c for a char and %s for a constant string");
  }

  private static String accepts(Element type) {
    return switch (type) {
      case BOOLEAN -> "bs";
      case CHAR -> "cs";
      case FLOAT, DOUBLE -> "feEgGaA";
      case LONG -> "diuxXos";
      case BYTE, SHORT, INT -> "diuxXocs";
    };
  }

  /** Adds an argument as C passes it, and returns C's conversion for it. */
  private String pass(Item.Boxed boxed, String conversion) {
    Value value = boxed.value();
    String integer = conversion.equals("s") ? "d" : conversion;
    if (boxed.type() == Element.BOOLEAN) {
      Condition truth = translation.conditions.isTrue(value);
      Variables variables = translation.variables;
      value =
          translation.conditions.select(truth, variables.string("true"), variables.string("false"));
    } else if (boxed.type() == Element.FLOAT) {
      value = graph.compute(Kind.DOUBLE, "cvt.f64.f32", value);
    }
    values.add(value);
    return switch (boxed.type()) {
      case BOOLEAN -> "s";
      case CHAR -> "c";
      case LONG -> "ll" + integer;
      default -> integer;
    };
  }

  /** Stores the arguments in local memory, each at its own alignment. */
  private Value pack() {
    if (values.isEmpty()) {
      return graph.constant(Kind.LONG, 0);
    }
    long sizeBytes = (long) values.size() * Long.BYTES;
    Value buffer =
        translation.variables.reserve(
            List.of("printf", sizeBytes), "printed", Memory.LOCAL, sizeBytes);
    int offset = 0;
    for (Value value : values) {
      int bytes = value.kind().bits() / Byte.SIZE;
      offset = (offset + bytes - 1) & -bytes;
      graph.store(
          Memory.LOCAL,
          "st.local." + value.kind().type() + " [#1+" + offset + "], #2",
          buffer,
          value);
      offset += bytes;
    }
    return translation.variables.generic(Memory.LOCAL, buffer);
  }
}
