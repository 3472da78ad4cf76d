package org.simt.bench.report.study;

import java.util.EnumMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.simt.profile.counter.Counter;
import org.simt.profile.counter.CounterValues;
import org.simt.profile.counter.Measurements;

/** Counts floating-point and tensor operations: each opcode's, times its executions. */
final class Arithmetic {
  private static final Pattern SCALAR =
      Pattern.compile("(add|sub|mul|fma|mad)(?:\\.[a-z]+){0,4}\\.b?f(16|32|64)(x2)?");
  private static final Pattern MATRIX =
      Pattern.compile("w?mma\\.(?!load|store)[\\w.]*?m(\\d{1,3})n(\\d{1,3})k(\\d{1,3})([\\w.]*)");
  private static final Pattern EIGHT_BITS = Pattern.compile("\\.([su]8|e4m3|e5m2)");
  private static final Pattern FEWER_BITS = Pattern.compile("\\.([su]4|b1)\\b");

  private Arithmetic() {}

  static Map<Precision, Double> count(Map<Measurements.Line, CounterValues> lines) {
    Map<Precision, Double> operations = new EnumMap<>(Precision.class);
    for (Map.Entry<Measurements.Line, CounterValues> line : lines.entrySet()) {
      LineCounts counts = LineCounts.of(line.getValue());
      double executions = (double) counts.count(Counter.EXECUTIONS);
      Matcher scalar = SCALAR.matcher(line.getKey().opcode());
      Matcher matrix = MATRIX.matcher(line.getKey().opcode());
      if (scalar.matches()) {
        double each =
            (scalar.group(1).matches("fma|mad") ? 2 : 1) * (scalar.group(3) == null ? 1 : 2);
        operations.merge(
            Precision.valueOf("FP" + scalar.group(2)),
            each * executions * counts.workingLanes(),
            Double::sum);
      } else if (matrix.matches() && !FEWER_BITS.matcher(matrix.group(4)).find()) {
        double each = 2;
        for (int dimension = 1; dimension <= 3; dimension++) {
          each *= Integer.parseInt(matrix.group(dimension));
        }
        operations.merge(tensorPrecision(matrix.group(4)), each * executions, Double::sum);
      }
    }
    operations.values().removeIf(count -> count == 0);
    return operations;
  }

  private static Precision tensorPrecision(String types) {
    if (types.contains(".f64")) {
      return Precision.TENSOR_FP64;
    }
    if (types.contains(".tf32")) {
      return Precision.TENSOR_TF32;
    }
    return EIGHT_BITS.matcher(types).find() ? Precision.TENSOR_8 : Precision.TENSOR_16;
  }
}
