package org.simt.execute.program;

import org.simt.profile.counter.Counter;

/** An execution pipe of a sub-core, named as Nsight Compute names it. */
public enum Pipe {
  /** Integer addition, logic, shifts, comparisons and selection. */
  ALU(Counter.PIPE_ALU),
  /** FP32 arithmetic and integer multiplication. */
  FMA(Counter.PIPE_FMA),
  FP16(Counter.PIPE_FP16),
  FP64(Counter.PIPE_FP64),
  /** Special functions, conversions and bit counts. */
  XU(Counter.PIPE_XU),
  /** The load/store unit. */
  LSU(Counter.PIPE_LSU),
  /** Textures and surfaces. */
  TEX(Counter.PIPE_TEX),
  /** The datapath for values that are the same in every lane. */
  UNIFORM(Counter.PIPE_UNIFORM),
  /** Branches and convergence. */
  CBU(Counter.PIPE_CBU),
  /** Constant loads and barriers. */
  ADU(Counter.PIPE_ADU),
  /** The TMA. */
  TMA(Counter.PIPE_TMA),
  TENSOR(Counter.PIPE_TENSOR);

  private final Counter counter;

  Pipe(Counter counter) {
    this.counter = counter;
  }

  /** The counter of the instructions that the pipe ran. */
  public Counter counter() {
    return counter;
  }
}
