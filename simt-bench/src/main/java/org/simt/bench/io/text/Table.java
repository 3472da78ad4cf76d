package org.simt.bench.io.text;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** Rows of text in aligned columns. The first column is set left and the others right. */
public final class Table {
  private static final String GAP = "  ";

  private final List<List<String>> rows = new ArrayList<>();
  private final BitSet setLeft = new BitSet();

  /** Starts a table with these headings, or with none. */
  public Table(String... headings) {
    setLeft.set(0);
    if (headings.length > 0) {
      rows.add(List.of(headings));
    }
  }

  /** Sets more columns left, counting from 0. */
  public Table left(int... columns) {
    for (int column : columns) {
      setLeft.set(column);
    }
    return this;
  }

  /** Adds a row, which may be shorter than the others. */
  public Table row(String... cells) {
    return row(List.of(cells));
  }

  /** Adds a row, which may be shorter than the others. */
  public Table row(List<String> cells) {
    rows.add(List.copyOf(cells));
    return this;
  }

  /** The table with each line after {@code indent} and ended by a line break. */
  public String render(String indent) {
    int[] widths = new int[rows.stream().mapToInt(List::size).max().orElse(0)];
    for (List<String> row : rows) {
      for (int column = 0; column < row.size(); column++) {
        widths[column] = Math.max(widths[column], row.get(column).length());
      }
    }
    StringBuilder text = new StringBuilder();
    for (List<String> row : rows) {
      StringBuilder line = new StringBuilder(indent);
      for (int column = 0; column < row.size(); column++) {
        String cell = row.get(column);
        String padding = " ".repeat(widths[column] - cell.length());
        line.append(setLeft.get(column) ? cell + padding : padding + cell).append(GAP);
      }
      text.append(line.toString().stripTrailing()).append('\n');
    }
    return text.toString();
  }

  /** A bar of {@code width} characters for a fraction from 0 to 1. */
  public static String bar(double fraction, int width) {
    int filled = (int) Math.round(Math.max(0, Math.min(1, fraction)) * width);
    return "#".repeat(filled) + ".".repeat(width - filled);
  }

  @Override
  public String toString() {
    return render("");
  }
}
