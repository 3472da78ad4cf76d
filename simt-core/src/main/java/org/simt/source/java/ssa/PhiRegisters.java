package org.simt.source.java.ssa;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Gives both ends of a copy one register, unless they are ever live with different values. */
final class PhiRegisters {
  /** Values that share a register, by their numbers. */
  private static final class Group {
    final BitSet members = new BitSet();
    final BitSet conflicts = new BitSet();
  }

  private final Listing listing;

  /** Only the ends of copies are numbered. */
  private final Map<Value, Integer> numbers = new HashMap<>();

  private final List<Value> values = new ArrayList<>();
  private final List<Group> groups = new ArrayList<>();
  private final List<BitSet> liveIn = new ArrayList<>();

  PhiRegisters(Listing listing) {
    this.listing = listing;
    List<Step> copies = copiesInInnerLoopsFirst();
    for (Step copy : copies) {
      number(copy.result());
      number(copy.inputs().get(0));
    }
    findConflicts();
    for (Step copy : copies) {
      merge(groupOf(copy.result()), groupOf(copy.inputs().get(0)));
    }
  }

  /** The value that stands for all that share a register with this one. */
  Value representative(Value value) {
    return numbers.containsKey(value) ? values.get(groupOf(value).members.nextSetBit(0)) : value;
  }

  private List<Step> copiesInInnerLoopsFirst() {
    List<Block> blocks = new ArrayList<>(listing.blocks());
    blocks.sort(Comparator.comparingInt(block -> -block.loopDepth()));
    List<Step> copies = new ArrayList<>();
    for (Block block : blocks) {
      for (Step step : listing.steps(block)) {
        if (step.isCopy()) {
          copies.add(step);
        }
      }
    }
    return copies;
  }

  private void number(Value value) {
    if (numbers.putIfAbsent(value, values.size()) == null) {
      Group group = new Group();
      group.members.set(values.size());
      groups.add(group);
      values.add(value);
    }
  }

  private Group groupOf(Value value) {
    return groups.get(numberOf(value));
  }

  private int numberOf(Value value) {
    return numbers.getOrDefault(value, -1);
  }

  private void findConflicts() {
    List<Block> blocks = listing.blocks();
    blocks.forEach(block -> liveIn.add(new BitSet()));
    for (boolean changed = true; changed; ) {
      changed = false;
      for (int i = blocks.size() - 1; i >= 0; i--) {
        BitSet live = walkBackwards(blocks.get(i));
        changed |= !live.equals(liveIn.set(i, live));
      }
    }
  }

  /** Returns what is live at the start of a block, and notes what is live where each is set. */
  private BitSet walkBackwards(Block block) {
    BitSet live = new BitSet();
    block.successors().forEach(successor -> live.or(liveIn.get(successor.index)));
    List<Step> steps = listing.steps(block);
    for (int i = steps.size() - 1; i >= 0; i--) {
      Step step = steps.get(i);
      if (step.isCopy()) {
        live.clear(numberOf(step.inputs().get(0)));
      }
      int result = numberOf(step.result());
      if (result >= 0) {
        live.clear(result);
        groups.get(result).conflicts.or(live);
      }
      for (Value input : step.inputs()) {
        if (numbers.containsKey(input)) {
          live.set(numberOf(input));
        }
      }
    }
    return live;
  }

  private void merge(Group a, Group b) {
    if (a != b && !a.conflicts.intersects(b.members) && !b.conflicts.intersects(a.members)) {
      a.members.or(b.members);
      a.conflicts.or(b.conflicts);
      b.members.stream().forEach(member -> groups.set(member, a));
    }
  }
}
