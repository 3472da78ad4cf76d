package org.simt.execute.isa;

/** Opcodes that the compiler's passes treat alike. */
public enum Family {
  /** Each lane computes from its own registers, and no family below says more. */
  SCALAR,
  /** Scalar logic of two sources, which LOP3 can merge with more of its kind. */
  BITWISE,
  /** Scalar, and reads the carry flag. */
  CARRY,
  /** Scalar, on selected bytes or halves of registers. */
  VIDEO,
  /** Loads or stores each lane's own value. */
  TRANSFER,
  /** Changes memory in one indivisible step. */
  ATOMIC,
  /** Starts an asynchronous copy, or keeps track of when one ends. */
  ASYNC,
  /** Orders a thread's own accesses. */
  ORDER,
  /** Waits for the other threads of a block or a warp. */
  SYNC,
  /** Lanes meet to pass values, and afterwards one may read what another has stored. */
  EXCHANGE,
  /** Works on a matrix that is spread over a warp's registers. */
  MATRIX,
  /** Uses a texture or a surface, which a handle names. */
  IMAGE,
  /** Changes no value that a kernel can see. */
  HINT,
  /** Steers a warp, or asks where its lanes are. */
  CONTROL,
  /** Moves the top of the stack. Lowering turns it into arithmetic. */
  STACK,
  /** Not NVIDIA's: the translator of Java kernels writes it into their PTX. */
  JAVA,
  /** Only the compiler makes it, and PTX text cannot name it. */
  INTERNAL
}
