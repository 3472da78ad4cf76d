package org.simt.execute.isa.tensor;

import org.simt.execute.warp.Lanes;

/** Room for the matrices of one instruction. Host threads share operations, so each has its own. */
final class Workspace {
  /** The largest operand: 16 lines of 256 single bits. */
  private static final int MOST_ELEMENTS = 16 * 256;

  private static final int MOST_SUMS = 256;
  private static final ThreadLocal<Workspace> OF_THREAD = ThreadLocal.withInitial(Workspace::new);

  final long[] a = new long[MOST_ELEMENTS];
  final long[] b = new long[MOST_ELEMENTS];

  /** C, which a product turns into D. */
  final long[] sums = new long[MOST_SUMS];

  final Factors left = new Factors();
  final Factors right = new Factors();
  final long[] addresses = new long[Lanes.COUNT];

  private Workspace() {}

  static Workspace get() {
    return OF_THREAD.get();
  }
}
