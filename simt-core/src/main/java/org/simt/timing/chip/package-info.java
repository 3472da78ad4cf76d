/**
 * The SMs, the block scheduler and the memory system of one GPU, advanced one window at a time on
 * any number of host threads.
 */
@NullMarked
package org.simt.timing.chip;

import org.jspecify.annotations.NullMarked;
