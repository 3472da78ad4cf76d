/**
 * Arithmetic as an H100 does it, on bit patterns: floating-point formats, rounding, NaN rules and
 * the integer operations that Java lacks.
 *
 * <p>Every function is pure, allocates nothing, and gives the same bits on every host. The package
 * knows nothing of warps or instructions.
 */
@NullMarked
package org.simt.execute.isa.arithmetic;

import org.jspecify.annotations.NullMarked;
