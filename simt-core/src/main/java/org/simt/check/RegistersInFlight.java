package org.simt.check;

import org.jspecify.annotations.Nullable;
import org.simt.execute.warp.AsyncProduct;
import org.simt.execute.warp.Registers;

/**
 * The registers that a warp's products are still using, by the rows of the program that runs.
 *
 * <p>A plain move is no use of one: compilers leave moves where paths meet, and {@code ptxas} gives
 * both sides one register. Its result is in flight too.
 */
final class RegistersInFlight {
  /**
   * Why a row is in flight.
   *
   * @param pc the product's, as written
   * @param group the wait that covers this group frees it
   * @param columns the product's shape if the row holds a sum; zero if it only reads the row
   * @param moved whether the row only holds a copy of such a sum, and so may be overwritten
   */
  record Use(int pc, int group, int columns, boolean moved) {
    boolean isSum() {
      return columns > 0;
    }
  }

  private @Nullable Use[] uses = {};
  private @Nullable Registers frame;
  private int committed;
  private int awaited;
  private int newest;

  /** The number, from 1, of the group that the next commit will make. */
  int openGroup() {
    return committed + 1;
  }

  void commit() {
    committed++;
  }

  /** Returns how many groups are now complete. */
  int await(int unfinished) {
    awaited = Math.max(awaited, committed - unfinished);
    return awaited;
  }

  /** Whether any of these registers is in flight. */
  boolean concerns(Registers registers) {
    return newest > awaited && registers == frame;
  }

  @Nullable Use of(int row) {
    Use use = row < uses.length ? uses[row] : null;
    return use != null && use.group() > awaited ? use : null;
  }

  void set(int row, @Nullable Use use) {
    if (row < uses.length) {
      uses[row] = use;
    }
  }

  /** A product starts, in a frame that has this many rows of words. */
  void start(Registers registers, int rows, int pc, AsyncProduct product) {
    if (registers != frame) {
      frame = registers;
      uses = new Use[rows];
    }
    newest = openGroup();
    Use factor = new Use(pc, newest, 0, false);
    for (int row : product.factors()) {
      set(row, factor);
    }
    Use sum = new Use(pc, newest, product.columns(), false);
    for (int row : product.sums()) {
      set(row, sum);
    }
  }
}
