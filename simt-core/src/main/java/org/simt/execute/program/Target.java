package org.simt.execute.program;

import org.simt.execute.warp.Space;

/**
 * The variable from which an instruction's address was derived. Variables outside global memory lie
 * side by side, so only this tells an overrun from an access to the neighbour.
 *
 * @param name as messages call it
 * @param address in its space, or from the start of a device function's frame
 * @param isDynamic whether it is dynamic shared memory, whose size the launch sets
 */
public record Target(
    String name, Space space, long address, long sizeBytes, boolean isInFrame, boolean isDynamic) {
  /** The name of the one variable into which nvcc and clang put all of a function's arrays. */
  public static final String LOCAL_ARRAYS = "the thread's local arrays";
}
