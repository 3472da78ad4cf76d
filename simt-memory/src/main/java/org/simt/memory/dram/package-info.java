/** A DRAM channel: the queues of its controller, its banks and its data bus. */
@NullMarked
package org.simt.memory.dram;

import org.jspecify.annotations.NullMarked;
