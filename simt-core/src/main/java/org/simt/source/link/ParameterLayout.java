package org.simt.source.link;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.simt.diagnostic.InvalidInputException;
import org.simt.source.ptx.DataType;
import org.simt.source.ptx.Function;
import org.simt.source.ptx.Variable;

/**
 * Where a kernel's arguments lie in its parameter bank: in order, each at its alignment.
 *
 * @param sizeBytes the end of the last parameter
 */
public record ParameterLayout(List<Parameter> parameters, int sizeBytes) {
  /** The most that CUDA passes to a kernel, since version 12.1. */
  public static final int LIMIT_BYTES = 32_764;

  /**
   * One parameter.
   *
   * @param aggregate whether it is an array or vector of {@code type}, as a struct by value is
   */
  public record Parameter(
      String name, DataType type, boolean aggregate, int offsetBytes, int sizeBytes) {}

  /** Lays out the parameters of a kernel. */
  public static ParameterLayout of(Function kernel) {
    List<Parameter> parameters = new ArrayList<>();
    long end = 0;
    for (Variable declared : kernel.parameters()) {
      long offset = alignedFor(declared, end);
      end = offset + declared.sizeBytes();
      if (end > LIMIT_BYTES) {
        throw new InvalidInputException(
            "the parameters of "
                + kernel.name()
                + " take more than the limit of "
                + LIMIT_BYTES
                + " bytes; pass a pointer to the data instead");
      }
      boolean aggregate = !declared.dimensions().isEmpty() || declared.vectorLength() > 1;
      parameters.add(
          new Parameter(
              declared.name(), declared.type(), aggregate, (int) offset, (int) (end - offset)));
    }
    return new ParameterLayout(List.copyOf(parameters), (int) end);
  }

  /** Returns the offsets that a kernel's parameters would have if so many bytes preceded them. */
  public static int[] offsetsAfter(int startBytes, Function kernel) {
    int[] offsets = new int[kernel.parameters().size()];
    long end = startBytes;
    for (int i = 0; i < offsets.length; i++) {
      Variable declared = kernel.parameters().get(i);
      long address = alignedFor(declared, end);
      offsets[i] = (int) (address - startBytes);
      end = address + declared.sizeBytes();
    }
    return offsets;
  }

  /** The parameter with this PTX name, or null. */
  public @Nullable Parameter find(String name) {
    for (Parameter parameter : parameters) {
      if (parameter.name().equals(name)) {
        return parameter;
      }
    }
    return null;
  }

  /** The first offset at or after {@code offset} at which the variable may lie. */
  static long alignedFor(Variable variable, long offset) {
    return (offset + variable.alignmentBytes() - 1) & -variable.alignmentBytes();
  }
}
