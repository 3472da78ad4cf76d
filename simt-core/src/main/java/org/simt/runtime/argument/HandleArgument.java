package org.simt.runtime.argument;

import org.simt.runtime.Region;

/**
 * A texture or a surface that is passed to a kernel. It belongs to the GPU of its texels.
 *
 * @param kind what messages call it
 */
public record HandleArgument(String kind, Region texels, long handle) {
  @Override
  public String toString() {
    return "a " + kind + " of " + texels.name();
  }
}
