package org.simt.execute.isa.tensor;

import org.simt.execute.isa.PtxType;
import org.simt.execute.isa.Shape;

/** The matrices that {@code wmma} loads, and how Hopper lays each out in registers. */
enum WmmaMatrix {
  A,
  B,
  /** And D. */
  C;

  /**
   * The tensor core is taller than wide, so it computes a wide product transposed, as B times A.
   */
  static boolean isTransposed(Shape shape) {
    return shape.n() > shape.m();
  }

  Layout layout(Shape shape, PtxType type) {
    int longer = Math.max(shape.m(), shape.n());
    int shorter = Math.min(shape.m(), shape.n());
    if (this == C) {
      return Layout.ofSums(longer, shorter);
    }
    return (this == A) != isTransposed(shape)
        ? Layout.ofLeft(longer, shape.k(), type)
        : Layout.ofRight(shorter, shape.k(), type);
  }

  /** Whether the lines of the layout are the matrix's rows, rather than its columns. */
  boolean linesAreRows(Shape shape) {
    return this == A || (this == C && !isTransposed(shape));
  }
}
