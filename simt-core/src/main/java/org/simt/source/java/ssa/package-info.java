/**
 * A kernel as PTX instructions in static single assignment form, and its way out as text.
 *
 * <p>There are no passes over the graph. Constants are folded, equal values shared and invariant
 * ones hoisted from loops as it is built; what nothing needs is left out as it is written. The
 * package knows nothing of bytecode.
 */
@NullMarked
package org.simt.source.java.ssa;

import org.jspecify.annotations.NullMarked;
