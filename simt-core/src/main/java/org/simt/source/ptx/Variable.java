package org.simt.source.ptx;

import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The declaration of one variable, register, parameter or range of registers.
 *
 * @param vectorLength 2 or 4 for {@code .v2} or {@code .v4}, else 1
 * @param alignmentBytes the stated {@code .align}, else the natural alignment
 * @param dimensions the array's sizes, outermost first, and none for a scalar; the first is 0 for
 *     an array without a size, such as dynamic shared memory
 * @param range N for {@code %r<N>}, which declares {@code %r0} to {@code %r(N-1)} and has the name
 *     {@code %r}; 0 for a single name
 * @param managed whether it is {@code __managed__}: one variable for the host and every GPU
 * @param initializer a constant, an address, or a {@link Expression.Vector} of initialisers
 * @param line the line of the PTX text
 */
public record Variable(
    String name,
    StateSpace space,
    DataType type,
    int vectorLength,
    int alignmentBytes,
    List<Long> dimensions,
    int range,
    Linkage linkage,
    boolean managed,
    @Nullable Expression initializer,
    int line)
    implements Statement, Declaration {

  @Override
  public boolean isDefinition() {
    return linkage != Linkage.EXTERN;
  }

  /** Whether it lasts from launch to launch. */
  public boolean isModuleData() {
    return space == StateSpace.GLOBAL || space == StateSpace.CONST;
  }

  /**
   * Whether it is shared memory that the launch sizes. One with a size is static, even if extern.
   */
  public boolean isDynamicShared() {
    return space == StateSpace.SHARED && sizeBytes() == 0;
  }

  /** A declaration of each name of a range; or else this one alone. */
  public List<Variable> oneByOne() {
    return range == 0
        ? List.of(this)
        : IntStream.range(0, range)
            .mapToObj(
                i ->
                    new Variable(
                        name + i,
                        space,
                        type,
                        vectorLength,
                        alignmentBytes,
                        dimensions,
                        0,
                        linkage,
                        managed,
                        initializer,
                        line))
            .toList();
  }

  /** The bytes that the variable takes in memory; 0 for an array without a size. */
  public long sizeBytes() {
    long bytes = (long) type.bytes() * vectorLength;
    for (long dimension : dimensions) {
      bytes *= dimension;
    }
    return bytes;
  }
}
