package org.simt.source.cuda;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.simt.source.ptx.PtxInput;

/**
 * What {@code ptxas} said of a module's registers on one GPU. It stands in comments at the end of
 * the PTX, so that the text alone is the module, wherever it is hashed, kept or loaded again.
 *
 * @param registerCap what {@code -maxrregcount} gave, or zero
 * @param kernels those that were assembled, by their PTX names
 */
public record AssemblerReport(int registerCap, Map<String, Use> kernels) {
  /**
   * The registers of each thread of a kernel.
   *
   * @param cap the most that it was allowed, or zero if only the module's cap is known
   */
  public record Use(int registers, int cap) {}

  private static final String HEADING = "\n// ptxas, for compute capability ";
  private static final Pattern CAP = Pattern.compile("// -maxrregcount=(\\d{1,9})");
  private static final Pattern KERNEL =
      Pattern.compile("// (\\S+) uses (\\d{1,3}) registers(?: of (\\d{1,3}))?");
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

  /**
   * Returns the one text of linked inputs. It keeps their lowest cap, but none of their counts,
   * which leave out what a kernel calls in another input.
   */
  public static String join(List<PtxInput> inputs, int capability) {
    int cap =
        inputs.stream()
            .mapToInt(input -> in(input.text(), capability).registerCap)
            .filter(each -> each > 0)
            .min()
            .orElse(0);
    return PtxInput.join(inputs) + new AssemblerReport(cap, Map.of()).asComments(capability);
  }

  /** Returns the registers a thread that a kernel was given, or zero if it was not assembled. */
  public int registersOf(String kernel) {
    Use use = kernels.get(kernel);
    return use == null ? 0 : use.registers;
  }

  /** Returns the cap under which a kernel was assembled, or zero. */
  public int capOf(String kernel) {
    Use use = kernels.get(kernel);
    return use == null || use.cap == 0 ? registerCap : use.cap;
  }

  /** Returns the comments that {@link #in} reads at the end of a module. */
  public String asComments(int capability) {
    StringBuilder text = new StringBuilder(HEADING + capability + ":\n");
    if (registerCap > 0) {
      text.append("// -maxrregcount=" + registerCap + '\n');
    }
    kernels.forEach(
        (name, use) -> {
          // A damaged cubin may call a kernel anything.
          text.append(
              "// " + name.replaceAll("\\s", "_") + " uses " + use.registers + " registers");
          text.append(use.cap > 0 ? " of " + use.cap : "").append('\n');
        });
    return text.toString();
  }

  private static Map<String, Use> counts(Pattern entry, String text) {
    Map<String, Use> counts = new TreeMap<>();
    for (Matcher it = entry.matcher(text); it.find(); ) {
      int cap = it.groupCount() < 3 || it.group(3) == null ? 0 : Integer.parseInt(it.group(3));
      counts.put(it.group(1), new Use(Integer.parseInt(it.group(2)), cap));
    }
    return counts;
  }
}
