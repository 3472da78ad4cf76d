package org.simt.source.java;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.simt.source.java.ssa.Block;
import org.simt.source.java.ssa.Memory;
import org.simt.source.java.ssa.Value;

/**
 * The phis at the top of a loop. They get their second inputs when the loop has been translated.
 */
final class LoopPhis {
  private final Translation translation;
  private final BitSet changing;
  private final BitSet anywhere;
  private final Block preheader;
  private final int earlierBirths;
  private final State top;

  /**
   * Opens a loop, and puts phis in {@code state} for all that the loop may change.
   *
   * @param changing the slots that the loop sets
   * @param anywhere those among them whose arrays need generic addresses; {@link #close} adds to it
   */
  LoopPhis(Translation translation, State state, BitSet changing, BitSet anywhere) {
    this.translation = translation;
    this.changing = changing;
    this.anywhere = anywhere;
    this.preheader = translation.graph.openLoop();
    this.earlierBirths = translation.births();
    for (int slot = changing.nextSetBit(0); slot >= 0; slot = changing.nextSetBit(slot + 1)) {
      state.frame().setLocal(slot, open(state.frame().getLocal(slot), anywhere.get(slot)));
    }
    state.cells().replaceAll((birth, cells) -> open(cells));
    this.top = state.copy();
  }

  /** Ends the loop, and says whether its arrays stayed in the memory that they started in. */
  boolean close(@Nullable Edge back) {
    translation.graph.closeLoop(back == null ? null : back.exit());
    if (back == null) {
      return true;
    }
    Block latch = back.exit().from();
    boolean settled = true;
    for (int slot = changing.nextSetBit(0); slot >= 0; slot = changing.nextSetBit(slot + 1)) {
      Item phi = top.frame().getLocal(slot);
      Item next = back.state().frame().getLocal(slot);
      if (phi instanceof Item.Scalar scalar) {
        scalar.value().supply(latch, translation.scalar(next));
      } else if (!close(translation.array(phi), translation.array(next), latch)) {
        anywhere.set(slot);
        settled = false;
      }
    }
    for (Map.Entry<Integer, List<Value>> cells : top.cells().entrySet()) {
      close(cells.getValue(), back.state().cells().getOrDefault(cells.getKey(), List.of()), latch);
    }
    return settled;
  }

  private boolean close(Array phi, Array next, Block latch) {
    if (next.storage().birth() > earlierBirths) {
      throw translation.refuse(
          "keeps an array from one trip of a loop to the next; make the array before the loop");
    }
    if (next.element() != phi.element() || next.lengths().size() != phi.lengths().size()) {
      throw translation.unsupported("a variable for arrays of different types");
    }
    if (phi.storage().writable() && !next.storage().writable()) {
      throw translation.refuse(
          "puts a static final array in a variable that held a writable one before the loop");
    }
    translation.requireMemory(next);
    Memory memory = phi.storage().memory();
    if (memory != Memory.GENERIC && memory != next.storage().memory()) {
      return false;
    }
    phi.address().supply(latch, Joins.addressIn(memory, next, latch, translation));
    close(phi.lengths(), next.lengths(), latch);
    return true;
  }

  private static void close(List<Value> phis, List<Value> next, Block latch) {
    for (int i = 0; i < phis.size(); i++) {
      phis.get(i).supply(latch, next.get(i));
    }
  }

  /** An array variable may come to hold any local array that exists before the loop. */
  private Item open(Item first, boolean generic) {
    if (first instanceof Item.Scalar scalar) {
      return new Item.Scalar(open(scalar.value()));
    }
    Array array = translation.array(first);
    translation.requireMemory(array);
    Memory memory = generic ? Memory.GENERIC : array.storage().memory();
    int birth = memory == Memory.GENERIC || memory == Memory.LOCAL ? earlierBirths : 0;
    return array.at(
        new Array.Storage(memory, array.storage().writable(), null, birth),
        open(Joins.addressIn(memory, array, preheader, translation)),
        open(array.lengths()));
  }

  private List<Value> open(List<Value> firsts) {
    List<Value> phis = new ArrayList<>();
    firsts.forEach(first -> phis.add(open(first)));
    return phis;
  }

  private Value open(Value first) {
    Value phi = translation.graph.phi(first.kind());
    phi.supply(preheader, first);
    return phi;
  }
}
