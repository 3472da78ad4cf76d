package org.simt.execute.warp;

/** What an atomic does to one lane's value. */
public interface AtomicFunction {
  /**
   * Replaces the value that starts at {@code memory[at]}.
   *
   * @param operands packed; a second operand follows the first of all 32 lanes
   * @param from where this lane's first operand starts
   * @param words the length of the value and of each operand
   */
  void apply(int[] memory, int at, int[] operands, int from, int words);

  /** How many operands it takes. */
  default int operandCount() {
    return 1;
  }
}
