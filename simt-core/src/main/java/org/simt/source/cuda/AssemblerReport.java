package org.simt.source.cuda;

import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What {@code ptxas} said of a module's registers on one GPU. It stands in comments at the end of
 * the PTX, so that the text alone is the module, wherever it is hashed, kept or loaded again.
 *
 * @param registerCap what {@code -maxrregcount} gave, or zero
 * @param registers a thread's, by the PTX names of the kernels that were assembled
 */
public record AssemblerReport(int registerCap, Map<String, Integer> registers) {
  private static final String HEADING = "\n// ptxas, for compute capability ";
  private static final Pattern CAP = Pattern.compile("// -maxrregcount=(\\d{1,9})");
  private static final Pattern KERNEL = Pattern.compile("// (\\S+) uses (\\d{1,3}) registers");
  private static final Pattern VERBOSE =
      Pattern.compile("entry function '([^']+)'.*?Used (\\d+) registers", Pattern.DOTALL);

  /** Reads the output of {@code ptxas -v}. */
  static AssemblerReport ofOutput(int registerCap, String output) {
    return new AssemblerReport(registerCap, counts(VERBOSE, output));
  }

  /** The report that ends a module. Its counts hold only on the GPU that they were made for. */
  public static AssemblerReport in(String ptx, int capability) {
    int start = ptx.lastIndexOf(HEADING);
    String report = start < 0 ? "" : ptx.substring(start);
    Matcher cap = CAP.matcher(report);
    return new AssemblerReport(
        cap.find() ? Integer.parseInt(cap.group(1)) : 0,
        report.startsWith(HEADING + capability + ':') ? counts(KERNEL, report) : Map.of());
  }

  String asComments(int capability) {
    StringBuilder text = new StringBuilder(HEADING + capability + ":\n");
    if (registerCap > 0) {
      text.append("// -maxrregcount=" + registerCap + '\n');
    }
    registers.forEach(
        (name, count) -> text.append("// " + name + " uses " + count + " registers\n"));
    return text.toString();
  }

  private static Map<String, Integer> counts(Pattern entry, String text) {
    Map<String, Integer> counts = new TreeMap<>();
    entry
        .matcher(text)
        .results()
        .forEach(it -> counts.put(it.group(1), Integer.valueOf(it.group(2))));
    return counts;
  }
}
