package org.simt.source.java.ssa;

import org.simt.execute.isa.Opcode;

/** Comparisons, and the passage between predicates and Java's booleans, which are ints. */
public final class Conditions {
  /** The comparisons from which the other three follow by negation. */
  public enum Relation {
    NOT_EQUAL("ne"),
    LESS("lt"),
    GREATER("gt");

    private final String modifier;

    Relation(String modifier) {
      this.modifier = modifier;
    }

    /** Whether the relation holds for a negative, zero or positive result of a comparison. */
    boolean holds(int order) {
      return this == NOT_EQUAL ? order != 0 : this == LESS ? order < 0 : order > 0;
    }

    Relation mirrored() {
      return this == LESS ? GREATER : this == GREATER ? LESS : this;
    }
  }

  private final Graph graph;

  public Conditions(Graph graph) {
    this.graph = graph;
  }

  /**
   * Compares two values of one kind.
   *
   * @param nanOrder -1 if a NaN counts as less, and 1 if it counts as greater
   */
  public Condition compare(Relation relation, Value a, Value b, int nanOrder) {
    if (a.isConstant() && b.isConstant()) {
      int order =
          a.kind().isReal()
              ? order(a.real(), b.real(), nanOrder)
              : Long.compare(a.bits(), b.bits());
      return new Condition(graph.constant(Kind.PREDICATE, relation.holds(order) ? 1 : 0), false);
    }
    if (a.isConstant()) {
      return compare(relation.mirrored(), b, a, -nanOrder);
    }
    if (relation == Relation.NOT_EQUAL && b.is(0) && isBoolean(a)) {
      return new Condition(a.input(2), a.input(0).is(0));
    }
    String unordered = a.kind().isReal() && relation.holds(nanOrder) ? "u" : "";
    String opcode = "setp." + relation.modifier + unordered + '.' + a.kind().type();
    return new Condition(graph.compute(Kind.PREDICATE, opcode, a, b), false);
  }

  /** Whether a Java boolean is true. */
  public Condition isTrue(Value bool) {
    return compare(Relation.NOT_EQUAL, bool, graph.constant(0), 1);
  }

  /** The condition as a Java boolean. */
  public Value toBoolean(Condition condition) {
    return select(condition, graph.constant(1), graph.constant(0));
  }

  /** The condition in a register, for an instruction that takes it as an operand. */
  public Value toPredicate(Condition condition) {
    if (condition.isConstant()) {
      return graph.compute(Kind.PREDICATE, "setp.ne.s32", toBoolean(condition), graph.constant(0));
    }
    return condition.negated()
        ? graph.compute(Kind.PREDICATE, "not.pred", condition.predicate())
        : condition.predicate();
  }

  public Value select(Condition condition, Value ifTrue, Value ifFalse) {
    if (condition.isConstant()) {
      return condition.holds() ? ifTrue : ifFalse;
    }
    if (condition.negated()) {
      return select(condition.not(), ifFalse, ifTrue);
    }
    Kind kind = ifTrue.kind();
    return graph.compute(kind, "selp." + kind.type(), ifTrue, ifFalse, condition.predicate());
  }

  private static boolean isBoolean(Value value) {
    return value.isResultOf(Opcode.SELP.with("s32"))
        && ((value.input(0).is(1) && value.input(1).is(0))
            || (value.input(0).is(0) && value.input(1).is(1)));
  }

  private static int order(double a, double b, int nanOrder) {
    return a < b ? -1 : a > b ? 1 : a == b ? 0 : nanOrder;
  }
}
