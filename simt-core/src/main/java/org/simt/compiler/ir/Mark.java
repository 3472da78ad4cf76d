package org.simt.compiler.ir;

/**
 * What becomes a {@link org.simt.execute.program.WrittenStep}: a node's tie to the kernel as
 * written, which every copy of it keeps.
 *
 * @param isUnguarded whether all active lanes made the access, and only a pass gave it its guard
 */
public record Mark(int number, long rank, boolean isUnguarded) {
  public Mark ranked(long newRank) {
    return new Mark(number, newRank, isUnguarded);
  }

  public Mark unguarded() {
    return new Mark(number, rank, true);
  }
}
