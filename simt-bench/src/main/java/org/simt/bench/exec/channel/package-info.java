/**
 * The way between a program and simt: the stand-in libraries, their socket, and the program's
 * memory. It passes words and bytes, and knows no rule of CUDA.
 */
@NullMarked
package org.simt.bench.exec.channel;

import org.jspecify.annotations.NullMarked;
