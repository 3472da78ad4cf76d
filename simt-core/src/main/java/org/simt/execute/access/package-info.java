/**
 * The values of memory as a warp sees them: the state spaces and their bounds, global memory either
 * directly or through an SM's log of one window, and the device runtime. How long an access takes
 * is the load/store unit's business.
 */
@NullMarked
package org.simt.execute.access;

import org.jspecify.annotations.NullMarked;
