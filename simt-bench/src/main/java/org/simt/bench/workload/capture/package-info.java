/** Saves one launch of a program as a workload. */
@NullMarked
package org.simt.bench.workload.capture;

import org.jspecify.annotations.NullMarked;
