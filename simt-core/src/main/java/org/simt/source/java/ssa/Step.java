package org.simt.source.java.ssa;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.simt.diagnostic.SourceLocation;

/** An instruction once the phis are gone. A value now names a register, which may be set twice. */
record Step(String template, Value result, List<Value> inputs, @Nullable SourceLocation line) {

  static Step move(Value to, Value from) {
    return new Step(moveInto(to), to, List.of(from), null);
  }

  /** Whether this copies one register to another of its kind. */
  boolean isCopy() {
    return template.equals(moveInto(result)) && !inputs.get(0).isConstant();
  }

  private static String moveInto(Value register) {
    return "mov." + register.kind().type();
  }
}
