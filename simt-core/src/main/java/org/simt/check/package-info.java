/**
 * Finds the bugs of a kernel by listening to it run: bad accesses, data races, divergent barriers,
 * wrong member masks and reads of unwritten memory, by threads and by asynchronous operations. It
 * changes no value and takes no simulated time.
 */
@NullMarked
package org.simt.check;

import org.jspecify.annotations.NullMarked;
