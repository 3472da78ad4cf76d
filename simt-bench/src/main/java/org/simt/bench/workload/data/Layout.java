package org.simt.bench.workload.data;

import java.util.List;

/**
 * How the elements lie in a data file.
 *
 * @param offsetBytes where they start
 * @param fortranShape the array's shape if it is stored first index fastest; else empty
 */
record Layout(
    ElementType type, int offsetBytes, long count, boolean bigEndian, List<Long> fortranShape) {

  /** Where the element with an index in the order of {@code ravel()} is, in Fortran order. */
  long storedIndex(long index) {
    long rest = index;
    long stored = 0;
    for (int axis = fortranShape.size() - 1; axis >= 0; axis--) {
      long length = fortranShape.get(axis);
      stored = stored * length + rest % length;
      rest /= length;
    }
    return stored;
  }
}
