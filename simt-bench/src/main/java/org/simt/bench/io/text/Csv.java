package org.simt.bench.io.text;

import com.fasterxml.jackson.dataformat.csv.CsvFactory;
import com.fasterxml.jackson.dataformat.csv.CsvGenerator;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.regex.Pattern;

/** Comma-separated values that are safe to open in a spreadsheet. */
public final class Csv {
  private static final String FORMULA_STARTS = "=+-@\t\r";
  private static final Pattern NUMBER = Pattern.compile("[+-]?\\d+(\\.\\d*)?([eE][+-]?\\d+)?");

  private Csv() {}

  /**
   * The rows as text. A cell that a spreadsheet would run as a formula gets a leading apostrophe.
   */
  public static String of(List<List<String>> rows) {
    StringWriter text = new StringWriter();
    CsvFactory factory =
        CsvFactory.builder().enable(CsvGenerator.Feature.STRICT_CHECK_FOR_QUOTING).build();
    try (CsvGenerator out = factory.createGenerator(text)) {
      for (List<String> row : rows) {
        out.writeStartArray();
        for (String cell : row) {
          out.writeString(isFormula(cell) ? "'" + cell : cell);
        }
        out.writeEndArray();
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text.toString();
  }

  private static boolean isFormula(String cell) {
    return !cell.isEmpty()
        && FORMULA_STARTS.indexOf(cell.charAt(0)) >= 0
        && !NUMBER.matcher(cell).matches();
  }
}
