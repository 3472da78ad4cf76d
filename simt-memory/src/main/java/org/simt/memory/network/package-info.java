/**
 * The crossbar between SMs and memory partitions: its address map, its packets, its queues and its
 * ports. Each queue has one writer and one reader, which never run at the same time, so there are
 * no locks.
 */
@NullMarked
package org.simt.memory.network;

import org.jspecify.annotations.NullMarked;
