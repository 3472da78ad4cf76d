package org.simt.runtime.argument;

import org.simt.runtime.Region;

/**
 * An array that is passed to a kernel.
 *
 * @param javaType what a Java kernel takes it for; {@code byte[]} stands for an array of any type
 * @param kind what messages call an array of its type
 */
public record ArrayArgument(Region region, int elementBytes, Class<?> javaType, String kind) {
  @Override
  public String toString() {
    return region.describe(elementBytes);
  }
}
