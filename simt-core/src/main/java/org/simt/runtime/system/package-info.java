/**
 * The machine around the kernels: the host's clock, streams, copy engines, links and unified
 * memory, on one timeline in picoseconds.
 *
 * <p>The driver queues {@link org.simt.runtime.system.Task}s on the {@link
 * org.simt.runtime.system.Host}. Nothing is simulated until the host waits for one.
 */
@NullMarked
package org.simt.runtime.system;

import org.jspecify.annotations.NullMarked;
