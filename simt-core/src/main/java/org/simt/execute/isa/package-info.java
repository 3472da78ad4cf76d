/**
 * What each instruction computes, with no notion of time. An {@link org.simt.execute.isa.Opcode}
 * with its modifiers is a {@link org.simt.execute.isa.Form}. That and its operands are decoded once
 * into an {@link org.simt.execute.isa.Operation}, by one of the packages below this one.
 */
@NullMarked
package org.simt.execute.isa;

import org.jspecify.annotations.NullMarked;
