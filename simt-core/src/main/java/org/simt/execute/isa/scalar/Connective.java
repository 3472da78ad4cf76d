package org.simt.execute.isa.scalar;

/** How two predicates combine, for all lanes at once. */
enum Connective {
  AND,
  OR,
  XOR;

  /** The connective that a modifier names. */
  static Connective named(String name) {
    return name.equals("and") ? AND : name.equals("or") ? OR : XOR;
  }

  int combine(int a, int b) {
    return this == AND ? a & b : this == OR ? a | b : a ^ b;
  }
}
