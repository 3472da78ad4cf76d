package org.simt.execute.isa.rules;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.simt.execute.isa.Form;

/**
 * Rows of a pattern and, after {@code ->}, a value. A pattern is the first words of opcodes, or
 * {@code *}, and then conditions that must all hold. In each, {@code |} divides alternatives, and a
 * leading {@code !} says that none may hold. An alternative is one of these:
 *
 * <ul>
 *   <li>a modifier or a special register, or the start of one and {@code *};
 *   <li>{@code to:f16} or {@code from:f16}, for the first or the last type;
 *   <li>{@code generic}, for no state space, or {@code wide-vector}, for more than 128 bits;
 *   <li>{@code #3}, for three operands;
 *   <li>{@code sm<70}, {@code version<63} or {@code portable}, which ask about the {@link Edition}.
 * </ul>
 */
final class FormTable {
  private static final String ANY_WORD = "*";
  private static final int WIDEST_VECTOR_BITS = 128;

  record Condition(boolean negated, List<String> alternatives) {
    /** The first alternative that holds, as the instruction spells it. */
    @Nullable String witness(Usage usage) {
      for (String alternative : alternatives) {
        String found = find(alternative, usage);
        if (found != null) {
          return found;
        }
      }
      return null;
    }
  }

  record Row(List<Condition> conditions, String value) {
    boolean matches(Usage usage) {
      for (Condition condition : conditions) {
        if ((condition.witness(usage) == null) != condition.negated()) {
          return false;
        }
      }
      return true;
    }
  }

  private final Map<String, List<Row>> rowsByWord = new HashMap<>();

  FormTable(String text) {
    for (String line : text.split("\n", -1)) {
      if (!line.isEmpty()) {
        add(line);
      }
    }
  }

  private void add(String line) {
    int arrow = line.indexOf("->");
    String[] words = (arrow < 0 ? line : line.substring(0, arrow)).strip().split(" ", -1);
    List<Condition> conditions = new ArrayList<>();
    for (int i = 1; i < words.length; i++) {
      boolean negated = words[i].startsWith("!");
      conditions.add(new Condition(negated, alternatives(words[i].substring(negated ? 1 : 0))));
    }
    Row row = new Row(conditions, arrow < 0 ? "" : line.substring(arrow + 2).strip());
    for (String word : alternatives(words[0])) {
      rowsByWord.putIfAbsent(word, new ArrayList<>());
      rowsByWord.get(word).add(row);
    }
  }

  private static List<String> alternatives(String text) {
    return List.of(text.split("\\|", -1));
  }

  /** The rows that match, in order, and those for any opcode last. */
  List<Row> matching(Usage usage) {
    List<Row> matching = new ArrayList<>();
    for (String word : List.of(usage.form().opcode().word(), ANY_WORD)) {
      for (Row row : rowsByWord.getOrDefault(word, List.of())) {
        if (row.matches(usage)) {
          matching.add(row);
        }
      }
    }
    return matching;
  }

  private static @Nullable String find(String alternative, Usage usage) {
    Form form = usage.form();
    int cut = Math.max(alternative.indexOf('<'), alternative.indexOf('#')) + 1;
    if (cut > 0) {
      int number = Integer.parseInt(alternative.substring(cut));
      boolean holds =
          switch (alternative.charAt(0)) {
            case '#' -> usage.operandCount() == number;
            case 's' -> usage.edition().target() < number;
            default -> usage.edition().version() < number;
          };
      return holds ? alternative : null;
    }
    if (alternative.startsWith("to:") || alternative.startsWith("from:")) {
      String type = (alternative.startsWith("to:") ? form.type() : form.sourceType()).toString();
      return among(List.of(type), alternative.substring(alternative.indexOf(':') + 1));
    }
    return switch (alternative) {
      case "generic" -> form.spaceName() == null ? alternative : null;
      case "portable" -> usage.edition().letter().isEmpty() ? alternative : null;
      case "wide-vector" ->
          form.vectorLength() * form.type().bits() > WIDEST_VECTOR_BITS ? alternative : null;
      default ->
          among(
              alternative.startsWith("%") ? usage.specialRegisters() : form.modifiers(),
              alternative);
    };
  }

  private static @Nullable String among(List<String> words, String pattern) {
    boolean open = pattern.endsWith("*");
    for (String word : words) {
      if (open ? word.regionMatches(0, pattern, 0, pattern.length() - 1) : word.equals(pattern)) {
        return word;
      }
    }
    return null;
  }
}
