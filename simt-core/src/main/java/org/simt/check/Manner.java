package org.simt.check;

import org.simt.execute.warp.Scope;

/** How an access takes part in a race. */
enum Manner {
  READ(false),
  WRITE(true),
  VOLATILE_READ(false),
  VOLATILE_WRITE(true),
  /** A relaxed or acquire load, or one of the {@link IntendedOverlaps}. */
  STRONG_READ(false),
  /** An atomic, a relaxed or release store, or a volatile store after a fence. */
  STRONG_WRITE(true),
  /** Strong only towards the threads of its own block. */
  BLOCK_READ(false),
  BLOCK_WRITE(true),
  /** Strong only towards the threads of its own cluster. */
  CLUSTER_READ(false),
  CLUSTER_WRITE(true),
  /** From here on, no thread makes the access, but an operation on a {@link Channel}. */
  ASYNC_READ(false),
  ASYNC_WRITE(true),
  /** A reduction, which is atomic. */
  ASYNC_UPDATE(true);

  static final int BITS = 4;

  private static final Manner[] ALL = values();

  private final boolean writes;

  Manner(boolean writes) {
    this.writes = writes;
  }

  static Manner numbered(int number) {
    return ALL[number];
  }

  boolean writes() {
    return writes;
  }

  boolean isPlain() {
    return this == READ || this == WRITE || this == ASYNC_READ || this == ASYNC_WRITE;
  }

  boolean isVolatile() {
    return this == VOLATILE_READ || this == VOLATILE_WRITE;
  }

  /** The threads towards which it is strong, if it is. */
  Scope scope() {
    if (this == BLOCK_READ || this == BLOCK_WRITE) {
      return Scope.BLOCK;
    }
    return this == CLUSTER_READ || this == CLUSTER_WRITE ? Scope.CLUSTER : Scope.GPU;
  }

  static Manner strong(Scope scope, boolean reads) {
    return switch (scope) {
      case BLOCK -> reads ? BLOCK_READ : BLOCK_WRITE;
      case CLUSTER -> reads ? CLUSTER_READ : CLUSTER_WRITE;
      case NONE, GPU, SYSTEM -> reads ? STRONG_READ : STRONG_WRITE;
    };
  }

  String verb() {
    return (isPlain() || isVolatile() ? "" : "atomically ") + (writes() ? "writes" : "reads");
  }

  /** Whether two unordered accesses, of which at least one writes, are a race even in one block. */
  boolean racesWith(Manner other) {
    return isPlain() || other.isPlain() || (isVolatile() && other.isVolatile());
  }

  /** The threads among which two accesses that do not race in one block are atomic. */
  Scope scopeWith(Manner other) {
    return scope().compareTo(other.scope()) < 0 ? scope() : other.scope();
  }
}
