package org.simt.source.ptx;

import java.util.List;

/**
 * One of the PTX texts that are linked into a module. They are kept as one text, each under a
 * comment with its name, so that the text alone is the module wherever it is saved or loaded again.
 *
 * @param name what messages call it
 */
public record PtxInput(String name, String text) {
  private static final String HEADING = "// Linked input: ";

  /** Returns the one text of a module of these inputs. */
  public static String join(List<PtxInput> inputs) {
    StringBuilder all = new StringBuilder();
    for (PtxInput input : inputs) {
      all.append(HEADING).append(input.name.replaceAll("\\R", " ")).append('\n');
      all.append(input.text).append('\n');
    }
    return all.toString();
  }
}
