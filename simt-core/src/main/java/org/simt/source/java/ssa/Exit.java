package org.simt.source.java.ssa;

/**
 * A way out of a block that does not lead anywhere yet.
 *
 * @param whenTrue false only for the way that a conditional branch takes when its condition fails
 */
public record Exit(Block from, boolean whenTrue) {
  void leadTo(Block target) {
    if (whenTrue) {
      from.whenTrue = target;
    } else {
      from.whenFalse = target;
    }
  }
}
