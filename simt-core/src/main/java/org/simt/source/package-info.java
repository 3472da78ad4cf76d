/**
 * Where kernels come from: PTX text, a Java method or CUDA C++ becomes a syntax tree, and its
 * module is loaded onto a device. Nothing here knows what an instruction computes or costs.
 */
@NullMarked
package org.simt.source;

import org.jspecify.annotations.NullMarked;
