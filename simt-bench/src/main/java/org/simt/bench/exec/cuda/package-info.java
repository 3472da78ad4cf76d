/**
 * What CUDA keeps for a process, and its rules: contexts, memory, streams, launches and errors. It
 * is a client of the driver, as {@code Gpu} is. All of it is used under its process's lock.
 */
@NullMarked
package org.simt.bench.exec.cuda;

import org.jspecify.annotations.NullMarked;
