/**
 * The machine instructions that each PTX instruction becomes, as {@code ptxas} 13 writes them for
 * compute capability 9.0. {@link org.simt.compiler.cost.Costs} is the way in.
 */
@NullMarked
package org.simt.compiler.cost;

import org.jspecify.annotations.NullMarked;
