/**
 * The driver, which works on addresses and parameter bytes and knows none of its clients.
 *
 * <p>A {@link org.simt.runtime.Driver} has a {@link org.simt.runtime.Context} for each GPU. That
 * allocates {@link org.simt.runtime.Region}s, loads modules, and launches kernels in the default
 * stream or in a {@link org.simt.runtime.WorkQueue}. One thread at a time may use all of these.
 */
@NullMarked
package org.simt.runtime;

import org.jspecify.annotations.NullMarked;
