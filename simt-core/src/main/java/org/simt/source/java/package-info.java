/**
 * Compiles a static Java method to PTX text, which then takes the path of any other kernel.
 *
 * <p>{@link org.simt.source.java.JavaKernel} is the way in. The bytecode is run symbolically, block
 * by block, and each instruction adds to a graph of {@link org.simt.source.java.ssa}. On the way it
 * gets what nvcc does ahead of PTX: calls are inlined, loops rotated or unrolled, and small local
 * arrays kept in registers. Each conditional of the source is still counted once each time it is
 * reached.
 */
@NullMarked
package org.simt.source.java;

import org.jspecify.annotations.NullMarked;
