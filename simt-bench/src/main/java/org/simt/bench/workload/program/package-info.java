/**
 * Runs a whole program as a workload: builds it, chooses its launches, and adds up their profiles.
 */
@NullMarked
package org.simt.bench.workload.program;

import org.jspecify.annotations.NullMarked;
