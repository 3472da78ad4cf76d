/**
 * The instructions in which each lane computes from its own registers, one file a family.
 *
 * <p>A form that kernels use often has a lane loop of its own, which the JIT compiles without a
 * call in it: the lambdas given to {@code WordOperation}, {@code WideOperation}, {@code
 * WideningOperation} and {@code NarrowingOperation}. Such a loop computes all 32 lanes, so it must
 * not fail on whatever an inactive one holds. Every other form is a formula for one lane in a
 * {@code LaneOperation}. As in the PTX ISA, {@code d} is the result and {@code a b c} the sources.
 */
@NullMarked
package org.simt.execute.isa.scalar;

import org.jspecify.annotations.NullMarked;
