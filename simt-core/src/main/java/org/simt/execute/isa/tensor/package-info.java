/**
 * The matrix instructions: {@code mma}, {@code wmma}, {@code wgmma}, {@code ldmatrix}, {@code
 * stmatrix} and {@code movmatrix}.
 *
 * <p>A matrix is spread over a warp's registers as a {@code Fragment}. A product unpacks its
 * matrices into a {@code Workspace}, has an {@code Accumulation} sum them as the tensor core does,
 * and packs the result. PTX leaves the layouts of {@code wmma} and the rounding of sums to the
 * machine; these are Hopper's, and {@code reference/isa-supplement} holds the recordings that they
 * reproduce.
 */
@NullMarked
package org.simt.execute.isa.tensor;

import org.jspecify.annotations.NullMarked;
