package org.simt.compiler.ir;

/**
 * What becomes a {@link org.simt.execute.program.WrittenStep}: a node's tie to the kernel as
 * written, which every copy of it keeps.
 *
 * @param isUnguarded whether all active lanes made the access, and only a pass gave it its guard
 * @param isRounded whether its address may have been rounded down to a half or a word
 */
public record Mark(int number, long rank, boolean isUnguarded, boolean isRounded) {
  public Mark ranked(long newRank) {
    return new Mark(number, newRank, isUnguarded, isRounded);
  }

  public Mark unguarded() {
    return new Mark(number, rank, true, isRounded);
  }

  public Mark rounded() {
    return new Mark(number, rank, isUnguarded, true);
  }
}
