/**
 * Observers that record a bounded part of a launch for reports and traces: its blocks, the states
 * of an SM's warps, and the steps of a few warps. They only listen, so they change no result and no
 * cycle.
 */
@NullMarked
package org.simt.bench.report.watch;

import org.jspecify.annotations.NullMarked;
