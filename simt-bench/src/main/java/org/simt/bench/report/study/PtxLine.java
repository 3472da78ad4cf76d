package org.simt.bench.report.study;

import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.simt.diagnostic.SourceLocation;
import org.simt.profile.counter.Counter;
import org.simt.profile.counter.CounterValues;
import org.simt.profile.counter.Measurements.Line;

/**
 * A line of PTX that ran.
 *
 * @param source the PTX line itself, where there is no line information
 * @param executions how often a warp ran it
 * @param counts of all the instructions that it compiled to
 */
public record PtxLine(
    SourceLocation ptx, SourceLocation source, long executions, LineCounts counts) {

  static SortedMap<Integer, PtxLine> byRow(Map<Line, CounterValues> measured, PtxText text) {
    SortedMap<Integer, PtxLine> lines = new TreeMap<>();
    measured.entrySet().stream()
        .collect(Collectors.groupingBy(opcode -> text.rowOf(opcode.getKey().ptx())))
        .forEach((number, opcodes) -> lines.put(number, of(opcodes)));
    return lines;
  }

  private static PtxLine of(List<Map.Entry<Line, CounterValues>> opcodes) {
    List<Map.Entry<Line, CounterValues>> computing =
        opcodes.stream().filter(each -> each.getKey().computes()).toList();
    // Unrolled copies share an opcode. What the compiler adds, such as spills, may run many times.
    long executions =
        (computing.isEmpty() ? opcodes : computing)
            .stream().mapToLong(each -> each.getValue().get(Counter.EXECUTIONS)).min().orElse(0);
    LineCounts counts =
        opcodes.stream()
            .map(each -> LineCounts.of(each.getValue()))
            .reduce(LineCounts::plus)
            .orElseThrow();
    Line line = opcodes.get(0).getKey();
    return new PtxLine(line.ptx(), line.source(), executions, counts);
  }
}
