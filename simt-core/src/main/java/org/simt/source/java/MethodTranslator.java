package org.simt.source.java;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.analysis.Frame;
import org.simt.source.java.FlowGraph.Node;
import org.simt.source.java.ssa.Exit;
import org.simt.source.java.ssa.Graph;
import org.simt.source.java.ssa.Value;

/** Translates one call of a method in place: its blocks in order, and each loop as a whole. */
final class MethodTranslator {
  /**
   * A loop with a constant trip count is unrolled if that takes at most this many bytecode
   * instructions. It covers a 32-step dot product and an 8 by 8 tile, as nvcc does unasked.
   */
  private static final int UNROLL_LIMIT = 2500;

  /** A loop's test is repeated at its end only if it is no longer than this. */
  private static final int ROTATE_LIMIT = 40;

  private final Translation translation;
  private final Graph graph;
  private final Method method;
  private final @Nullable Site caller;
  private final BlockTranslator blocks;
  private final Joins joins;

  MethodTranslator(Translation translation, Method method, @Nullable Site caller) {
    this.translation = translation;
    this.graph = translation.graph;
    this.method = method;
    this.caller = caller;
    this.blocks = new BlockTranslator(translation, method, caller);
    this.joins = new Joins(translation);
  }

  /** Returns the state once the method has returned, or null if it never does. */
  @Nullable State call(List<Item> arguments, Map<Integer, List<Value>> cells) {
    MethodNode node = method.node();
    if (!node.tryCatchBlocks.isEmpty()) {
      translation.moveTo(new Site(method, node.tryCatchBlocks.get(0).start, caller));
      throw translation.unsupported("try or synchronized");
    }
    Frame<Item> frame = new Frame<>(node.maxLocals, node.maxStack);
    int slot = 0;
    for (Item argument : arguments) {
      frame.setLocal(slot, argument);
      slot += argument.getSize();
    }
    Edge start = new Edge(graph.jump(), new State(frame, cells), method.flow().entry());
    List<Edge> returns = region(null, List.of(start));
    return returns.isEmpty() ? null : joins.enter(returns);
  }

  /**
   * Translates one pass through a loop, or the whole method if {@code header} is null.
   *
   * @return the edges that leave it or lead back to its header
   */
  private List<Edge> region(@Nullable Node header, List<Edge> entering) {
    TreeMap<Integer, List<Edge>> waiting = new TreeMap<>();
    List<Edge> leaving = new ArrayList<>();
    List<Edge> edges = entering;
    while (true) {
      for (Edge edge : edges) {
        Node target = edge.target();
        if (target == null
            || target == header
            || (header != null && !header.loop.contains(target))) {
          leaving.add(edge);
        } else {
          waiting.computeIfAbsent(target.order, order -> new ArrayList<>()).add(edge);
        }
      }
      if (waiting.isEmpty()) {
        return leaving;
      }
      List<Edge> arriving = waiting.pollFirstEntry().getValue();
      Node node = Objects.requireNonNull(arriving.get(0).target());
      State state = joins.enter(arriving);
      edges = node.loop.isEmpty() ? blocks.translate(node, state) : loop(node, state);
    }
  }

  private List<Edge> loop(Node header, State state) {
    Site site = new Site(method, header.last(), caller);
    Exit start = graph.jump();
    int size = graph.size();
    if (startsWithTest(header) && !translation.rolledLoops.contains(site)) {
      graph.enterNew(List.of(start));
      List<Edge> exits = unrolled(header, state.copy());
      if (exits != null) {
        return exits;
      }
      translation.rolledLoops.add(site);
    }
    BitSet anywhere = new BitSet();
    while (true) {
      graph.rollBack(size);
      graph.enterNew(List.of(start));
      List<Edge> exits = rolled(header, state.copy(), anywhere);
      if (exits != null) {
        return exits;
      }
    }
  }

  private static boolean startsWithTest(Node header) {
    return header.successors.size() == 2
        && !header.successors.contains(header)
        && !header.loop.containsAll(header.successors);
  }

  /** Returns the loop's exits, or null if a test is not constant or the code grows too long. */
  private @Nullable List<Edge> unrolled(Node header, State first) {
    int limit = translation.instructions() + UNROLL_LIMIT;
    List<Edge> exits = new ArrayList<>();
    for (State state = first; ; ) {
      List<Edge> tested = blocks.translate(header, state);
      if (tested.size() > 1 || translation.instructions() > limit) {
        return null;
      }
      List<Edge> again = staying(header, region(header, tested), exits);
      if (again.isEmpty()) {
        return exits;
      }
      state = joins.enter(again);
    }
  }

  /**
   * Translates a loop as a loop. One that starts with its test gets a copy of the test before it
   * and one at its end, so that each trip takes one branch and the test runs as often as written.
   *
   * @param anywhere the slots of arrays whose memory changes from trip to trip
   * @return the loop's exits, or null if it has to be translated again as {@code anywhere} grew
   */
  private @Nullable List<Edge> rolled(Node header, State first, BitSet anywhere) {
    boolean rotated = startsWithTest(header) && header.instructions.size() <= ROTATE_LIMIT;
    List<Edge> exits = new ArrayList<>();
    State state = first;
    Node top = header;
    if (rotated) {
      List<Edge> entering = staying(header, blocks.translate(header, state), exits);
      if (entering.isEmpty()) {
        return exits;
      }
      top = Objects.requireNonNull(entering.get(0).target());
      state = joins.enter(entering);
    }
    BitSet changing = new BitSet();
    header.loop.forEach(node -> changing.or(node.assigned));
    changing.and(top.live);
    LoopPhis phis = new LoopPhis(translation, state, changing, anywhere);
    List<Edge> started =
        rotated ? List.of(new Edge(graph.jump(), state, top)) : blocks.translate(header, state);
    List<Edge> again = staying(header, region(header, started), exits);
    if (rotated && !again.isEmpty()) {
      again = staying(header, blocks.translate(header, joins.enter(again)), exits);
    }
    if (again.size() > 1) {
      State merged = joins.enter(again);
      again = List.of(new Edge(graph.jump(), merged, top));
    }
    translation.moveTo(new Site(method, header.last(), caller));
    return phis.close(again.isEmpty() ? null : again.get(0)) ? exits : null;
  }

  /** Returns the edges that stay in a loop, and adds the others to {@code exits}. */
  private static List<Edge> staying(Node header, List<Edge> edges, List<Edge> exits) {
    List<Edge> staying = new ArrayList<>();
    for (Edge edge : edges) {
      (header.loop.contains(edge.target()) ? staying : exits).add(edge);
    }
    return staying;
  }
}
