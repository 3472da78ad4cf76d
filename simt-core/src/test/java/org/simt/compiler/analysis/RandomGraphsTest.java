package org.simt.compiler.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.simt.compiler.SmallKernel;
import org.simt.compiler.ir.BasicBlock;
import org.simt.compiler.ir.Node;
import org.simt.compiler.ir.Routine;

/**
 * The analyses of control flow against their definitions, on graphs with one exit, reducible or
 * not.
 */
class RandomGraphsTest {
  private static final List<Graph> GRAPHS =
      IntStream.range(0, 200).mapToObj(RandomGraphsTest::graph).toList();

  private record Graph(String ptx, Routine routine, ControlFlow flow) {
    List<BasicBlock> blocks(Predicate<BasicBlock> chosen) {
      return flow.order().stream().filter(chosen).toList();
    }

    boolean dominates(BasicBlock above, BasicBlock below) {
      return above == below
          || !reached(List.of(flow.block(0)), block -> block != above).contains(below);
    }

    boolean postDominates(BasicBlock later, BasicBlock earlier) {
      return reached(List.of(earlier), block -> block != later).stream()
          .noneMatch(block -> block != later && block.successors().isEmpty());
    }

    /** Of the other blocks that stand in a relation to one, that to which all of them do. */
    BasicBlock nearest(BasicBlock to, BiPredicate<BasicBlock, BasicBlock> relation) {
      List<BasicBlock> all = blocks(block -> block != to && relation.test(block, to));
      return all.stream()
          .filter(near -> all.stream().allMatch(far -> relation.test(far, near)))
          .findAny()
          .orElseThrow();
    }
  }

  @Test
  void aDominatorIsOnEveryPathFromTheEntry() {
    for (Graph graph : GRAPHS) {
      for (BasicBlock below : graph.blocks(block -> block.index() > 0)) {
        assertThat(graph.blocks(above -> graph.flow.dominates(above, below)))
            .as(graph.ptx)
            .isEqualTo(graph.blocks(above -> graph.dominates(above, below)));
        assertThat(graph.flow.dominators().parent(below.index()))
            .as(graph.ptx)
            .isEqualTo(graph.nearest(below, graph::dominates).index());
      }
    }
  }

  @Test
  void aBranchReconvergesAtItsImmediatePostDominator() {
    for (Graph graph : GRAPHS) {

      for (BasicBlock block : graph.flow.order()) {
        assertThat(block.join())
            .as(graph.ptx)
            .isSameAs(block.splits() ? graph.nearest(block, graph::postDominates) : null);
      }
    }
  }

  @Test
  void aLoopIsAllThatCanReturnToAHeaderThatDominatesIt() {
    for (Graph graph : GRAPHS) {
      Loops loops = new Loops(graph.flow);
      assertThat(loops.all())
          .as(graph.ptx)
          .map(Loop::header)
          .containsExactlyInAnyOrderElementsOf(
              graph.blocks(header -> !latches(graph, header).isEmpty()));
      for (Loop loop : loops.all()) {
        BasicBlock header = loop.header();
        List<BasicBlock> latches = latches(graph, header);
        List<BasicBlock> body =
            graph.blocks(
                block ->
                    block == header
                        || (graph.dominates(header, block)
                            && reached(List.of(block), on -> on != header).stream()
                                .anyMatch(on -> on != header && latches.contains(on))));
        assertThat(graph.blocks(block -> loops.contains(loop, block)))
            .as(graph.ptx)
            .isEqualTo(body);
        assertThat(loop.ownBlocks().equals(body)).as(graph.ptx).isEqualTo(loop.isInnermost());
        assertThat(loops.before(loop)).isSameAs(graph.nearest(header, graph::dominates));
      }
    }
  }

  @Test
  void aRegisterIsLiveIfSomePathReadsItBeforeAnUnguardedWrite() {
    for (Graph graph : GRAPHS) {
      Liveness liveness = new Liveness(graph.routine, graph.flow);
      int[] registers = IntStream.range(0, graph.routine.registerCount()).toArray();
      for (BasicBlock block : graph.flow.order()) {
        int[] in =
            Arrays.stream(registers).filter(register -> isLive(register, List.of(block))).toArray();
        int[] out =
            Arrays.stream(registers)
                .filter(register -> isLive(register, block.successors()))
                .toArray();
        assertThat(liveness.in(block)).as(graph.ptx).containsExactlyInAnyOrder(in);
        assertThat(liveness.out(block)).as(graph.ptx).containsExactlyInAnyOrder(out);
        assertThat(
                Arrays.stream(registers)
                    .filter(register -> liveness.isLiveOut(register, block))
                    .toArray())
            .isEqualTo(out);
      }
    }
  }

  @Test
  void theGraphsHaveNestedLoopsAndCyclesWithTwoWaysIn() {
    assertThat(GRAPHS)
        .anyMatch(
            graph -> new Loops(graph.flow).all().stream().anyMatch(loop -> !loop.isInnermost()))
        .anyMatch(
            graph ->
                !graph
                    .blocks(
                        from ->
                            from.successors().stream()
                                .anyMatch(
                                    to -> to.index() < from.index() && !graph.dominates(to, from)))
                    .isEmpty());
  }

  private static List<BasicBlock> latches(Graph graph, BasicBlock header) {
    return graph.blocks(
        block -> block.successors().contains(header) && graph.dominates(header, block));
  }

  private static boolean isLive(int register, List<BasicBlock> starts) {
    Predicate<Node> reads = node -> Arrays.stream(node.reads()).anyMatch(read -> read == register);
    Predicate<Node> replaces =
        node ->
            node.guard() == null
                && Arrays.stream(node.writes()).anyMatch(written -> written == register);
    return reached(starts, block -> block.nodes().stream().noneMatch(replaces)).stream()
        .anyMatch(
            block -> block.nodes().stream().filter(reads.or(replaces)).limit(1).anyMatch(reads));
  }

  /** The blocks at the ends of paths that pass only through open ones. */
  private static Set<BasicBlock> reached(List<BasicBlock> starts, Predicate<BasicBlock> open) {
    Set<BasicBlock> reached = new HashSet<>();
    for (Deque<BasicBlock> pending = new ArrayDeque<>(starts); !pending.isEmpty(); ) {
      BasicBlock block = pending.pop();
      if (reached.add(block) && open.test(block)) {
        pending.addAll(block.successors());
      }
    }
    return reached;
  }

  /** Only a guarded branch goes back, so that every block can reach the exit. */
  private static Graph graph(int seed) {
    SplittableRandom random = new SplittableRandom(seed);
    int labels = random.nextInt(2, 12);
    StringBuilder ptx = new StringBuilder();
    for (int label = 0; label < labels; label++) {
      ptx.append("L" + label + ": ");
      for (int i = 0; i < 2; i++) {
        ptx.append(random.nextInt(4) == 0 ? "@p1 " : "")
            .append("not.b32 r" + random.nextInt(5) + ", r" + random.nextInt(5) + "; ");
      }
      ptx.append(random.nextInt(4) > 0 ? "@p0 bra L" + random.nextInt(labels + 1) + "; " : "");
      ptx.append(
          random.nextInt(5) == 0 ? "bra L" + random.nextInt(label + 1, labels + 1) + "; " : "");
    }
    Routine routine = SmallKernel.of(ptx + "L" + labels + ": bar.sync 0;").routine();
    return new Graph(ptx.toString(), routine, new ControlFlow(routine));
  }
}
