package org.simt.compiler.analysis;

import java.util.ArrayList;
import java.util.List;
import java.util.LongSummaryStatistics;
import org.simt.compiler.ir.BasicBlock;
import org.simt.compiler.ir.Mark;
import org.simt.compiler.ir.Node;
import org.simt.compiler.ir.Routine;
import org.simt.execute.isa.Effect;

/** Ties nodes to the kernel as written, so that the checker can undo what the passes do. */
public final class Marks {
  private final List<Node> run = new ArrayList<>();
  private long nextRank;

  private Marks() {}

  /** Gives a number to each node of a newly lowered kernel that does more than compute. */
  public static void number(List<Routine> routines) {
    int number = 0;
    for (Routine routine : routines) {
      for (Node node : routine.nodes()) {
        if (node.effect() != Effect.PURE) {
          node.setMarks(List.of(new Mark(number, number, false, false)));
          number++;
        }
      }
    }
  }

  /**
   * Makes ranks rise along the code again, after passes that copy nodes or join blocks. It must
   * come before each pass that changes the order of accesses.
   */
  public static void rank(List<Routine> routines) {
    Marks marks = new Marks();
    routines.forEach(routine -> routine.blocks().forEach(marks::rank));
  }

  private void rank(BasicBlock block) {
    long last = -1;
    for (Node node : block.nodes()) {
      if (!node.marks().isEmpty()) {
        // A merged load stands where its first part stood, and a merged store where its last did.
        LongSummaryStatistics ranks = ranksOf(List.of(node));
        long own = node.hasResult() ? ranks.getMin() : ranks.getMax();
        if (own <= last) {
          endRun();
        }
        run.add(node);
        last = own;
      }
    }
    endRun();
  }

  /** Shifts nodes whose ranks already rise to just above all earlier ones. */
  private void endRun() {
    if (!run.isEmpty()) {
      LongSummaryStatistics ranks = ranksOf(run);
      long shift = nextRank - ranks.getMin();
      for (Node node : run) {
        node.setMarks(node.marks().stream().map(mark -> mark.ranked(mark.rank() + shift)).toList());
      }
      nextRank = ranks.getMax() + shift + 1;
      run.clear();
    }
  }

  private static LongSummaryStatistics ranksOf(List<Node> nodes) {
    LongSummaryStatistics ranks = new LongSummaryStatistics();
    nodes.forEach(node -> node.marks().forEach(mark -> ranks.accept(mark.rank())));
    return ranks;
  }
}
