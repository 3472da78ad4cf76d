package org.simt.source.java.ssa;

/** A predicate or its opposite. Branches and selections take either at no cost. */
public record Condition(Value predicate, boolean negated) {
  public Condition not() {
    return new Condition(predicate, !negated);
  }

  public boolean isConstant() {
    return predicate.isConstant();
  }

  /** Whether a constant condition is true. */
  public boolean holds() {
    return predicate.is(1) != negated;
  }
}
