package org.simt.bench.report.study;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.simt.diagnostic.SourceLocation;
import org.simt.source.ptx.PtxInput;

/**
 * The text of a module. Each input of a linked one counts its own lines, so rows count them all.
 */
public final class PtxText {
  private final List<String> rows;
  private final Map<String, List<String>> files = new LinkedHashMap<>();
  private final Map<String, Integer> rowsBefore = new LinkedHashMap<>();

  /** Takes a module's text, which places call {@code name} unless it is linked. */
  PtxText(String name, String text) {
    rows = text.lines().toList();
    if (!PtxInput.isJoined(text)) {
      files.put(name, rows);
      return;
    }
    int before = 0;
    for (PtxInput input : PtxInput.split(name, text)) {
      List<String> lines = input.text().lines().toList();
      files.put(input.name(), lines);
      rowsBefore.put(input.name(), ++before);
      before += lines.size();
    }
  }

  public List<String> rows() {
    return rows;
  }

  /** The lines of each input, by the name that places give it. */
  public Map<String, List<String>> files() {
    return files;
  }

  /** How many rows stand before each input's first line; none unless the module is linked. */
  public Map<String, Integer> rowsBefore() {
    return rowsBefore;
  }

  /** The row of a place in the PTX, counted from 1; or 0 for no place. */
  public int rowOf(@Nullable SourceLocation place) {
    return place == null ? 0 : rowsBefore.getOrDefault(place.file(), 0) + place.line();
  }
}
