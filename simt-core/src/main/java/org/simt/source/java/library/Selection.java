package org.simt.source.java.library;

/** {@code ?:} as one {@code selp}: both operands are computed, and no lanes part. */
final class Selection {
  private Selection() {}

  static int select(boolean condition, int ifTrue, int ifFalse) {
    return condition ? ifTrue : ifFalse;
  }

  static long select(boolean condition, long ifTrue, long ifFalse) {
    return condition ? ifTrue : ifFalse;
  }

  static float select(boolean condition, float ifTrue, float ifFalse) {
    return condition ? ifTrue : ifFalse;
  }

  static double select(boolean condition, double ifTrue, double ifFalse) {
    return condition ? ifTrue : ifFalse;
  }
}
