package org.simt.execute.program;

/** Machine instructions that take the same time. The config gives each its latency and rate. */
public enum MachineOp {
  /** IADD3, LOP3, SHF, LEA, SEL, MOV, PRMT, FMNMX, VOTE. */
  ALU(Pipe.ALU),
  /** ISETP, FSETP and PLOP3: a predicate takes longer to reach a branch or a guard. */
  COMPARE(Pipe.ALU),
  /** FADD, FMUL, FFMA. */
  FP32(Pipe.FMA),
  /** IMAD and IDP, which only half of the FMA lanes can run. */
  IMAD(Pipe.FMA),
  /** IMAD.WIDE and IMAD.HI. */
  IMAD_WIDE(Pipe.FMA),
  /** HADD2, HMUL2, HFMA2. */
  FP16(Pipe.FP16),
  /** DADD, DMUL, DFMA, DSETP. */
  FP64(Pipe.FP64),
  /** MUFU, F2I, I2F, F2F, FRND, POPC, FLO, BREV. */
  SPECIAL_FUNCTION(Pipe.XU),
  /** ULDC, UMOV, UIADD3 and the rest of the uniform datapath. */
  UNIFORM(Pipe.UNIFORM),
  /** LDC of a kernel parameter or the launch's shape. */
  PARAMETER_LOAD(Pipe.ADU),
  /** S2R and S2UR. */
  SPECIAL_READ(Pipe.ADU),
  /** LDC of the module's constant space, which goes through the constant cache. */
  CONSTANT_LOAD(Pipe.ADU),
  /** MATCH and REDUX. */
  WARP_REDUCE(Pipe.ADU),
  /** SHFL and MOVM. */
  SHUFFLE(Pipe.LSU),
  /** LDS, STS, ATOMS, LDSM, STSM. */
  SHARED_ACCESS(Pipe.LSU),
  /** Global, local and generic loads, stores and atomics, and LDGSTS. */
  GLOBAL_ACCESS(Pipe.LSU),
  /** MEMBAR. */
  FENCE(Pipe.LSU),
  /** BAR. */
  BARRIER(Pipe.ADU),
  /** BRA, BRX, CALL, RET: the instructions that count as machine branches. */
  BRANCH(Pipe.CBU),
  /** BSSY, WARPSYNC, NOP, DEPBAR, NANOSLEEP. */
  CONVERGENCE(Pipe.CBU),
  /** BSYNC, after which a warp fetches anew, as after a jump. */
  JOIN(Pipe.CBU),
  /** EXIT. */
  EXIT(Pipe.CBU),
  /**
   * HMMA and IMMA. A pass is an m16n8k8 of 16-bit inputs, or as many input bits of another type.
   */
  TENSOR(Pipe.TENSOR),
  /** DMMA. A pass is an m8n8k4. */
  TENSOR_FP64(Pipe.TENSOR);

  private final Pipe pipe;

  MachineOp(Pipe pipe) {
    this.pipe = pipe;
  }

  public Pipe pipe() {
    return pipe;
  }
}
