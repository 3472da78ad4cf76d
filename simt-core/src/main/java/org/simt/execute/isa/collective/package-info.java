/**
 * The instructions through which the lanes of a warp exchange values: shuffles, votes, matches and
 * reductions. Each waits for the lanes of its member mask, which may come by another path and at
 * another instruction.
 */
@NullMarked
package org.simt.execute.isa.collective;

import org.jspecify.annotations.NullMarked;
