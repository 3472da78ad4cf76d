package org.simt.source.java.ssa;

/** The state space that an address points into. */
public enum Memory {
  GLOBAL(".global"),
  SHARED(".shared"),
  LOCAL(".local"),
  CONSTANT(".const"),
  /** Any of the others; which one is known only when the kernel runs. */
  GENERIC("");

  private final String modifier;

  Memory(String modifier) {
    this.modifier = modifier;
  }

  /** The modifier of an instruction that accesses this space, with its dot. */
  public String modifier() {
    return modifier;
  }

  /** Shared memory is small enough for 32-bit addresses, which are cheaper. */
  public Kind addressKind() {
    return this == SHARED ? Kind.INT : Kind.LONG;
  }
}
