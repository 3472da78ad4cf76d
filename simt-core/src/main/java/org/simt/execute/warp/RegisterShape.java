package org.simt.execute.warp;

/**
 * How many rows of each kind a call frame needs: the most over a program's functions.
 *
 * @param predicates includes the {@link Registers#RESERVED_PREDICATES}
 */
public record RegisterShape(int words, int wides, int predicates) {}
