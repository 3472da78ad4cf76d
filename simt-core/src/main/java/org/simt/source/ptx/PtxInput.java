package org.simt.source.ptx;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * One of the PTX texts that are linked into a module. They are kept as one text, each under a
 * comment with its name, so that the text alone is the module wherever it is saved or loaded again.
 *
 * @param name what messages call it
 */
public record PtxInput(String name, String text) {
  private static final String HEADING = "// Linked input: ";

  /** Returns the one text of a module of these inputs. Equal names get numbers. */
  public static String join(List<PtxInput> inputs) {
    StringBuilder all = new StringBuilder();
    Set<String> taken = new HashSet<>();
    for (PtxInput given : inputs) {
      for (PtxInput input : split(given.name, given.text)) {
        String name = input.name.replaceAll("\\R", " ");
        while (!taken.add(name)) {
          name += " (input " + (taken.size() + 1) + ")";
        }
        all.append(HEADING).append(name).append('\n').append(input.text);
        all.append(input.text.endsWith("\n") ? "" : "\n");
      }
    }
    return all.toString();
  }

  /** Returns the inputs that were joined into a text, or else the text itself under a name. */
  public static List<PtxInput> split(String name, String text) {
    if (!isJoined(text)) {
      return List.of(new PtxInput(name, text));
    }
    List<PtxInput> inputs = new ArrayList<>();
    for (int at = 0; at < text.length(); ) {
      int nameEnd = endOf(text, "\n", at);
      int end = endOf(text, '\n' + HEADING, nameEnd - 1);
      inputs.add(
          new PtxInput(
              text.substring(at + HEADING.length(), nameEnd).strip(),
              text.substring(nameEnd, end)));
      at = end;
    }
    return inputs;
  }

  /** Returns whether {@link #join} made a text. */
  public static boolean isJoined(String text) {
    return text.startsWith(HEADING);
  }

  /** Just after the line break with which a match starts, or else the end of the text. */
  private static int endOf(String text, String wanted, int from) {
    int found = text.indexOf(wanted, from);
    return found < 0 ? text.length() : found + 1;
  }
}
