package org.simt.compiler.ir;

/**
 * The GPU that code is compiled for: its instruction set, and the SM that register budgets plan
 * for.
 *
 * @param capability the compute capability as a target spells it: 86 for 8.6
 * @param smRegisters 32-bit registers, which the sub-cores share equally
 * @param registerUnit what a warp's registers are a multiple of
 */
public record Architecture(
    int capability, int subCores, int smRegisters, int registerUnit, int smWarps, int smBlocks) {
  /** An H100. */
  public static final Architecture SM_90 = new Architecture(90, 4, 65_536, 256, 64, 32);

  /**
   * Whether it is Hopper, which loads parameters and constants into registers. On older GPUs, an
   * instruction reads one itself.
   */
  public boolean isHopper() {
    return capability >= 90;
  }

  /** Whether it has registers and instructions for values that are the same in all lanes. */
  public boolean hasUniformDatapath() {
    return capability >= 75;
  }
}
