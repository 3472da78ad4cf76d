package org.simt.runtime;

import java.util.List;
import java.util.Map;

/**
 * Where a program had its memory, so that a launch that was captured from it finds the same
 * pointers wherever they are stored.
 *
 * @param arrays of the first allocations, in order; an address of zero is any
 * @param variables of its module, by their PTX names
 */
public record AddressPlan(List<Range> arrays, Map<String, Range> variables) {
  /** The bytes at an address. */
  public record Range(long address, long sizeBytes) {}
}
