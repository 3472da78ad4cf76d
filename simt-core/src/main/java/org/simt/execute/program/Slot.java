package org.simt.execute.program;

/**
 * One machine instruction.
 *
 * @param waitsForPrevious whether it needs the result of the slot before it in the same instruction
 * @param passes how many times over it occupies its pipe
 */
public record Slot(Mnemonic mnemonic, boolean waitsForPrevious, int passes) {
  public MachineOp op() {
    return mnemonic.op();
  }

  /** The same, waiting for the slot before it or not. */
  public Slot waiting(boolean waits) {
    return new Slot(mnemonic, waits, passes);
  }
}
