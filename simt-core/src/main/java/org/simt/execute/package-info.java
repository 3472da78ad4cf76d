/**
 * Values, and no time: what instructions compute, and the state of the warps and the memory that
 * they compute on. Both engines run on it, and it imports neither the compiler nor the timing.
 */
@NullMarked
package org.simt.execute;

import org.jspecify.annotations.NullMarked;
