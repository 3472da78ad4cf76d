package org.simt.execute.program;

import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;

/**
 * A program as text: each instruction with its pc, its line and the machine instructions it costs.
 */
public final class Listing {
  private static final String LEGEND =
      """
      r is a word, d two, p a predicate, and c[64] the first byte of the arguments. Work in
      parentheses only takes time, and t is its token. A free instruction takes none.
      """;

  private Listing() {}

  public static String of(Program program, int registers, boolean estimated) {
    StringBuilder rows = new StringBuilder();
    int slots = 0;
    for (int pc = 0; pc < program.instructions().size(); pc++) {
      Instruction instruction = program.instructions().get(pc);
      slots += instruction.cost().size();
      int line = instruction.origin().place().line();
      rows.append(row(pc, line, instruction.text(), describe(instruction.cost())));
    }
    return String.format(
            Locale.ROOT,
            "%s: %d machine instructions, %d registers%s, %d bytes shared, %d bytes local\n",
            program.name(),
            slots,
            registers,
            estimated ? " (estimated)" : "",
            program.staticSharedBytes(),
            program.frameBytes())
        + LEGEND
        + row("pc", "line", "instruction", "cost")
        + rows;
  }

  private static String row(Object pc, Object line, String text, String cost) {
    return String.format(Locale.ROOT, "%5s  %5s  %-56s  %s", pc, line, text, cost) + '\n';
  }

  private static String describe(List<Slot> cost) {
    StringJoiner text = new StringJoiner(", ").setEmptyValue("free");
    for (int first = 0, end; first < cost.size(); first = end) {
      Mnemonic name = cost.get(first).mnemonic();
      end = first;
      while (end < cost.size() && cost.get(end).mnemonic() == name) {
        end++;
      }
      text.add(end - first == 1 ? name.toString() : (end - first) + " " + name);
    }
    return text.toString();
  }
}
