/**
 * An SM's load/store unit, which turns a warp's accesses into cycles and counts: its queue, shared
 * memory, the constant cache, L1, and its port on the crossbar. Nothing here reads or writes a
 * value.
 */
@NullMarked
package org.simt.timing.lsu;

import org.jspecify.annotations.NullMarked;
