package org.simt.compiler.lower;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import org.simt.compiler.ir.Routine;
import org.simt.diagnostic.InvalidInputException;
import org.simt.diagnostic.SourceLocation;
import org.simt.source.link.SourceName;
import org.simt.source.ptx.Variable;

/**
 * A block's shared memory: the static variables that the kernel can reach, then the dynamic part.
 */
final class SharedLayout {
  /** Far above any GPU's, so that the launch can say what this one's limit is. */
  private static final long LIMIT_BYTES = 1 << 30;

  /** What {@code ptxas} allows a kernel's variables, unless its target is one such as sm_90a. */
  private static final long PORTABLE_LIMIT_BYTES = 48 << 10;

  /** As in the driver, dynamic shared memory suits the widest access. */
  private static final int DYNAMIC_ALIGNMENT = 16;

  private final IdentityHashMap<Variable, Long> offsets = new IdentityHashMap<>();
  private final List<Variable> placed = new ArrayList<>();
  private final long leastDynamicStart;
  private long end;
  private int dynamicAlignment = 1;
  private long firstDynamicStart = -1;

  SharedLayout(long leastDynamicStart) {
    this.leastDynamicStart = leastDynamicStart;
  }

  long addressOf(Variable variable, SourceLocation place) {
    if (variable.isDynamicShared()) {
      dynamicAlignment =
          Math.max(dynamicAlignment, Math.max(DYNAMIC_ALIGNMENT, variable.alignmentBytes()));
      firstDynamicStart = firstDynamicStart < 0 ? staticBytes() : firstDynamicStart;
      return staticBytes();
    }
    Long offset = offsets.get(variable);
    if (offset == null) {
      offset = Routine.alignUp(end, variable.alignmentBytes());
      offsets.put(variable, offset);
      placed.add(variable);
      end = offset + variable.sizeBytes();
      if (end > LIMIT_BYTES) {
        throw new InvalidInputException(
            place,
            variable.name() + " brings shared memory to " + end + " bytes, more than any GPU has");
      }
    }
    return offset;
  }

  /** Refuses more static memory than every GPU has. It is counted in the order of declaration. */
  void requirePortable(Routine kernel) {
    placed.remove(ReservedShared.AREA);
    placed.sort(Comparator.comparingInt(Variable::line));
    long bytes = 0;
    for (Variable variable : placed) {
      bytes = Routine.alignUp(bytes, variable.alignmentBytes()) + variable.sizeBytes();
    }
    bytes = Routine.alignUp(bytes, dynamicAlignment);
    if (bytes > PORTABLE_LIMIT_BYTES) {
      throw new InvalidInputException(
          kernel.origin().ptx(),
          "%s has %s bytes of static shared memory, and the limit is %s (48 KB); use dynamic shared memory for more"
              .formatted(SourceName.of(kernel.name()).name(), bytes, PORTABLE_LIMIT_BYTES));
    }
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
