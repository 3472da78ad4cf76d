package org.simt.source.java.ssa;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.simt.diagnostic.SourceLocation;

/** A basic block. It ends the kernel unless it has a successor. */
public final class Block {
  /** A block is made after those that dominate it, and a loop's blocks after its preheader. */
  final int index;

  final @Nullable Block dominator;

  /** The block before the innermost loop around this one; null outside loops. */
  final @Nullable Block preheader;

  final List<Value> values = new ArrayList<>();

  /** For each {@link Memory}, a number that changes whenever its contents may have. */
  final int[] versions = new int[Memory.values().length];

  /** Without a condition, control goes to {@link #whenTrue}. */
  @Nullable Value condition;

  /** Whether the condition is one of the user's source. */
  boolean isWritten;

  @Nullable Block whenTrue;
  @Nullable Block whenFalse;
  @Nullable SourceLocation lastLine;

  Block(int index, @Nullable Block dominator, @Nullable Block preheader) {
    this.index = index;
    this.dominator = dominator;
    this.preheader = preheader;
  }

  boolean dominates(Block other) {
    Block ancestor = other;
    while (ancestor.index > index && ancestor.dominator != null) {
      ancestor = ancestor.dominator;
    }
    return ancestor == this;
  }

  Block commonDominator(Block other) {
    Block a = this;
    Block b = other;
    while (a != b && a.dominator != null && b.dominator != null) {
      if (a.index > b.index) {
        a = a.dominator;
      } else {
        b = b.dominator;
      }
    }
    return a.index < b.index ? a : b;
  }

  int loopDepth() {
    return preheader == null ? 0 : 1 + preheader.loopDepth();
  }

  List<Block> successors() {
    if (whenTrue == null) {
      return List.of();
    }
    return whenFalse == null ? List.of(whenTrue) : List.of(whenTrue, whenFalse);
  }
}
