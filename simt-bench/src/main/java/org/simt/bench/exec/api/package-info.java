/**
 * The functions of CUDA's runtime and driver, one class a topic. Each is a static method with a
 * {@link org.simt.bench.exec.api.Serves} annotation, which reads the call's arguments and structs
 * and leaves the rules to {@code org.simt.bench.exec.cuda}. Layouts are those of CUDA's headers on
 * 64-bit Linux.
 */
@NullMarked
package org.simt.bench.exec.api;

import org.jspecify.annotations.NullMarked;
