package org.simt.execute.isa;

import java.util.List;
import org.simt.diagnostic.SourceLocation;

/**
 * An instruction that is ready to decode.
 *
 * @param name the opcode's first part: {@code ld}
 * @param modifiers its other parts in order, without dots: {@code global}, {@code L1::evict_last},
 *     {@code f32}
 * @param location where errors about it point
 */
public record Form(
    String name, List<String> modifiers, List<Operand> operands, SourceLocation location) {
  /** The opcode as it is written. */
  public String opcode() {
    return modifiers.isEmpty() ? name : name + "." + String.join(".", modifiers);
  }
}
