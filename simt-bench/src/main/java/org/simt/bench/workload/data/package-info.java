/**
 * The contents of buffers: element types, fills and NumPy files. Everything moves in chunks, so a
 * buffer is never held twice.
 */
@NullMarked
package org.simt.bench.workload.data;

import org.jspecify.annotations.NullMarked;
