package org.simt.compiler;

import org.simt.compiler.ir.Architecture;

/**
 * How to compile a kernel.
 *
 * @param optimize whether to run the passes; without them, and for a {@code debug} target, the code
 *     runs as written
 * @param maxRegisters the cap on a thread's registers, past which values spill to local memory
 */
public record CompileOptions(Architecture architecture, boolean optimize, int maxRegisters) {
  /** The most registers that a thread can have. */
  public static final int ALL_REGISTERS = 255;

  /** What {@code ptxas} does for an H100 when it is given no flags. */
  public static final CompileOptions DEFAULT =
      new CompileOptions(Architecture.SM_90, true, ALL_REGISTERS);

  /** No passes. */
  public static final CompileOptions AS_WRITTEN = DEFAULT.unoptimized();

  public CompileOptions unoptimized() {
    return new CompileOptions(architecture, false, maxRegisters);
  }

  public CompileOptions withRegisterCap(int registers) {
    return new CompileOptions(architecture, optimize, registers);
  }
}
