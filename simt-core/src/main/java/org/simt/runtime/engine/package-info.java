/**
 * Runs grids to their end: the functional engine for results alone, and the timed engine, which
 * advances SMs and memory in turn, one window at a time.
 */
@NullMarked
package org.simt.runtime.engine;

import org.jspecify.annotations.NullMarked;
