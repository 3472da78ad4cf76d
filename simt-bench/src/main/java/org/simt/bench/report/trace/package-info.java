/**
 * Writes a run in the Chrome trace format, which Perfetto opens: its streams, the blocks on each
 * SM, and the states of one SM's warps.
 */
@NullMarked
package org.simt.bench.report.trace;

import org.jspecify.annotations.NullMarked;
