/**
 * The machine around the kernels: the host's clock, streams, copy engines, links and unified
 * memory, on one timeline in picoseconds.
 *
 * <p>The host queues {@link org.simt.runtime.system.Task}s with the {@link
 * org.simt.runtime.system.Driver}. Nothing is simulated until it waits for one.
 */
@NullMarked
package org.simt.runtime.system;

import org.jspecify.annotations.NullMarked;
