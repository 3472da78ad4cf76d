package org.simt.bench.report.section;

import java.util.Map;

/**
 * One part of a launch's report.
 *
 * @param text what fills its template
 * @param data what its script draws
 */
record Section(Map<String, ?> text, Map<String, ?> data) {
  /** A section that needs no script. */
  Section(Map<String, ?> text) {
    this(text, Map.of());
  }

  /** A labelled value, of which templates make lists. */
  static Map<String, String> figure(String label, String value) {
    return Map.of("label", label, "value", value);
  }
}
