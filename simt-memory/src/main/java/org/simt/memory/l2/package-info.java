/**
 * The memory partitions beyond the crossbar: L2 slices, each with its atomic unit and its DRAM
 * channel.
 *
 * <p>A partition works in the time at which a request left its SM, and adds the fixed latencies of
 * both directions to the reply. So when the SMs have run up to a cycle, the partitions know all
 * that they need to run up to the same cycle.
 */
@NullMarked
package org.simt.memory.l2;

import org.jspecify.annotations.NullMarked;
