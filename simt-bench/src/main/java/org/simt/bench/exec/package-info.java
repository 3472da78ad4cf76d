/**
 * Runs a whole CUDA program as a child process. Its calls come through stand-ins for NVIDIA's
 * libraries ({@code channel}) to their functions ({@code api}), which keep CUDA's rules ({@code
 * cuda}) on the driver. {@code code} reads its kernels.
 */
@NullMarked
package org.simt.bench.exec;

import org.jspecify.annotations.NullMarked;
