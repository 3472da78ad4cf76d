package org.simt.compiler;

import java.util.List;
import org.simt.compiler.cost.Costs;
import org.simt.compiler.ir.Node;
import org.simt.compiler.ir.Routine;

/** A {@link Snippet} as the back end is given it: nodes with their costs. */
public final class CostedRoutine {
  private static final String REGISTERS =
      ".reg .b64 %a, %b, %rd<64>; .reg .b32 %s, %r<256>; .reg .f32 %f<256>; .reg .pred %p<4>;";

  private CostedRoutine() {}

  public static Routine of(String statements) {
    Routine routine = Snippet.of(REGISTERS + statements).routine();
    routine.nodes().forEach(node -> node.setCost(Costs.of(node)));
    return routine;
  }

  /** The line of each statement, counted from 1, in the order that they now have. */
  public static List<Integer> lines(Routine routine) {
    List<Node> nodes = routine.nodes();
    List<Integer> lines =
        nodes.subList(0, nodes.size() - 1).stream()
            .map(node -> node.origin().ptx().line())
            .toList();
    int first = lines.stream().min(Integer::compare).orElseThrow();
    return lines.stream().map(line -> line - first + 1).toList();
  }
}
