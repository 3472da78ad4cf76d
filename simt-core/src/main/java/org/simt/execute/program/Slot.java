package org.simt.execute.program;

/**
 * One machine instruction.
 *
 * @param waitsForPrevious whether it needs the result of the slot before it in the same instruction
 * @param passes how many times over it occupies its pipe
 */
public record Slot(MachineOp op, boolean waitsForPrevious, int passes) {
  public static Slot of(MachineOp op) {
    return new Slot(op, false, 1);
  }

  public static Slot after(MachineOp op) {
    return new Slot(op, true, 1);
  }
}
