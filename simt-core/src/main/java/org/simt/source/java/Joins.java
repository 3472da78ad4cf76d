package org.simt.source.java;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.objectweb.asm.tree.analysis.Frame;
import org.simt.source.java.ssa.Block;
import org.simt.source.java.ssa.Exit;
import org.simt.source.java.ssa.Graph;
import org.simt.source.java.ssa.Memory;
import org.simt.source.java.ssa.Value;

/** Merges the states of edges that meet, with a phi for each value in which they differ. */
final class Joins {
  private final Translation translation;
  private final Graph graph;

  Joins(Translation translation) {
    this.translation = translation;
    this.graph = translation.graph;
  }

  /** Goes on where edges with one target meet, and returns the state there. */
  State enter(List<Edge> edges) {
    List<Exit> exits = new ArrayList<>();
    edges.forEach(edge -> exits.add(edge.exit()));
    graph.enter(exits);
    if (edges.size() == 1) {
      return edges.get(0).state().copy();
    }
    Frame<Item> frame = new Frame<>(edges.get(0).state().frame());
    FlowGraph.Node target = edges.get(0).target();
    for (int i = 0; i < frame.getLocals(); i++) {
      int slot = i;
      boolean live = target != null && target.live.get(slot);
      frame.setLocal(
          slot, live ? merge(edges, k -> frame(edges, k).getLocal(slot)) : Item.Nothing.NOTHING);
    }
    for (int i = 0; i < frame.getStackSize(); i++) {
      int depth = i;
      frame.setStack(depth, merge(edges, k -> frame(edges, k).getStack(depth)));
    }
    return new State(frame, mergeCells(edges));
  }

  /** The address of an array at the end of a block, for a phi of arrays in {@code memory}. */
  static Value addressIn(Memory memory, Array array, Block supplier, Translation translation) {
    if (array.storage().memory() == memory) {
      return array.address();
    }
    Block current = translation.graph.reopen(supplier);
    Value address = translation.variables.generic(array.storage().memory(), array.address());
    translation.graph.reopen(current);
    return address;
  }

  private static Frame<Item> frame(List<Edge> edges, int index) {
    return edges.get(index).state().frame();
  }

  private Item merge(List<Edge> edges, IntFunction<Item> itemOf) {
    Item first = itemOf.apply(0);
    if (first instanceof Item.Scalar) {
      return new Item.Scalar(phi(edges, k -> translation.scalar(itemOf.apply(k))));
    }
    List<Array> arrays = new ArrayList<>();
    boolean same = true;
    for (int k = 0; k < edges.size(); k++) {
      Item item = itemOf.apply(k);
      if (first instanceof Array model && item instanceof Array array) {
        arrays.add(array);
        same &= array.isSameAs(model);
      } else {
        same &= item.equals(first);
      }
    }
    if (same) {
      return first;
    }
    return arrays.size() == edges.size() ? mergeArrays(edges, arrays) : Item.Nothing.NOTHING;
  }

  private Item mergeArrays(List<Edge> edges, List<Array> arrays) {
    Array first = arrays.get(0);
    Array.Storage storage = first.storage();
    for (Array array : arrays) {
      if (array.element() != first.element() || array.lengths().size() != first.lengths().size()) {
        return Item.Nothing.NOTHING;
      }
      translation.requireMemory(array);
      storage = storage.or(array.storage());
    }
    Memory memory = storage.memory();
    Value address =
        phi(edges, k -> addressIn(memory, arrays.get(k), edges.get(k).exit().from(), translation));
    List<Value> lengths = new ArrayList<>();
    for (int i = 0; i < first.lengths().size(); i++) {
      int dimension = i;
      lengths.add(phi(edges, k -> arrays.get(k).lengths().get(dimension)));
    }
    return first.at(storage, address, lengths);
  }

  /** An array that only some of the edges have made is out of reach from here on. */
  private Map<Integer, List<Value>> mergeCells(List<Edge> edges) {
    Map<Integer, List<Value>> merged = new LinkedHashMap<>();
    for (Integer birth : edges.get(0).state().cells().keySet()) {
      List<List<Value>> versions =
          edges.stream().map(edge -> edge.state().cells().getOrDefault(birth, List.of())).toList();
      if (!versions.contains(List.<Value>of())) {
        List<Value> cells = new ArrayList<>();
        for (int i = 0; i < versions.get(0).size(); i++) {
          int index = i;
          cells.add(phi(edges, k -> versions.get(k).get(index)));
        }
        merged.put(birth, cells);
      }
    }
    return merged;
  }

  private Value phi(List<Edge> edges, IntFunction<Value> valueOf) {
    List<Value> inputs = new ArrayList<>();
    boolean same = true;
    for (int k = 0; k < edges.size(); k++) {
      inputs.add(valueOf.apply(k));
      same &= inputs.get(k) == inputs.get(0);
    }
    if (same) {
      return inputs.get(0);
    }
    Value phi = graph.phi(inputs.get(0).kind());
    for (int k = 0; k < edges.size(); k++) {
      phi.supply(edges.get(k).exit().from(), inputs.get(k));
    }
    return phi;
  }
}
