/**
 * When things happen: SMs, their load/store units, and the chip that joins them to L2 and DRAM. It
 * computes no value, and knows a kernel only as a compiled program.
 */
@NullMarked
package org.simt.timing;

import org.jspecify.annotations.NullMarked;
