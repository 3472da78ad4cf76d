package org.simt.source.java;

import org.jspecify.annotations.Nullable;
import org.simt.source.java.ssa.Exit;

/**
 * A way from translated code to a block of bytecode.
 *
 * @param target null for a return, whose result is the only thing on the stack
 */
record Edge(Exit exit, State state, FlowGraph.@Nullable Node target) {}
