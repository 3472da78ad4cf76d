/**
 * What {@code ptxas} demands of an instruction as it is written, in tables: the architecture that
 * it needs, the modifiers that go together, the types of its operands, and what old PTX implies.
 * The compiler's own instructions are not held to them.
 */
@NullMarked
package org.simt.execute.isa.rules;

import org.jspecify.annotations.NullMarked;
