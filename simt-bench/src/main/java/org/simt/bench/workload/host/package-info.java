/**
 * Plays the host's part of a workload on a simulated GPU: loads the module, fills the buffers,
 * launches and reads back. It uses only the library's exported API.
 */
@NullMarked
package org.simt.bench.workload.host;

import org.jspecify.annotations.NullMarked;
