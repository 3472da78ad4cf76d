/**
 * Instructions that steer a warp or ask where it is: branches, calls, barriers, special registers.
 */
@NullMarked
package org.simt.execute.isa.control;

import org.jspecify.annotations.NullMarked;
