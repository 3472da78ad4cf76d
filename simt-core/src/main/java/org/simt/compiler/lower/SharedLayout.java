package org.simt.compiler.lower;

import java.util.IdentityHashMap;
import org.simt.compiler.ir.Routine;
import org.simt.diagnostic.InvalidInputException;
import org.simt.diagnostic.SourceLocation;
import org.simt.source.ptx.Variable;

/**
 * A block's shared memory: the static variables that the kernel can reach, then the dynamic part.
 */
final class SharedLayout {
  /** Far above any GPU's, so that the launch can say what this one's limit is. */
  private static final long LIMIT_BYTES = 1 << 30;

  /** As in the driver, dynamic shared memory suits the widest access. */
  private static final int DYNAMIC_ALIGNMENT = 16;

  private final IdentityHashMap<Variable, Long> offsets = new IdentityHashMap<>();
  private final long leastDynamicStart;
  private long end;
  private int dynamicAlignment = 1;
  private long firstDynamicStart = -1;

  SharedLayout(long leastDynamicStart) {
    this.leastDynamicStart = leastDynamicStart;
  }

  long addressOf(Variable variable, SourceLocation place) {
    if (variable.external()) {
      dynamicAlignment =
          Math.max(dynamicAlignment, Math.max(DYNAMIC_ALIGNMENT, variable.alignmentBytes()));
      firstDynamicStart = firstDynamicStart < 0 ? staticBytes() : firstDynamicStart;
      return staticBytes();
    }
    Long offset = offsets.get(variable);
    if (offset == null) {
      offset = Routine.alignUp(end, variable.alignmentBytes());
      offsets.put(variable, offset);
      end = offset + variable.sizeBytes();
      if (end > LIMIT_BYTES) {
        throw new InvalidInputException(
            place,
            variable.name() + " brings shared memory to " + end + " bytes, more than any GPU has");
      }
    }
    return offset;
  }

  boolean holds(Variable variable) {
    return offsets.containsKey(variable);
  }

  int staticBytes() {
    return (int) Routine.alignUp(Math.max(end, leastDynamicStart), dynamicAlignment);
  }

  /** Whether every address that was given out still holds. */
  boolean isSettled() {
    return firstDynamicStart < 0 || firstDynamicStart == staticBytes();
  }
}
