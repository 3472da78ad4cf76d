package org.simt.execute.isa;

/** What an instruction does besides writing its results, which decides what a pass may do to it. */
public enum Effect {
  /** Nothing: it may be removed, repeated or moved. */
  PURE,
  /** Changes no value and orders nothing, but the machine runs it, so it stays. */
  ADVICE,
  /** Reads memory, with no promise of order. */
  LOAD,
  /** Writes memory, or reads it in an order that other threads can see. */
  STORE,
  /** Involves other lanes, so it must run with the same ones. */
  COLLECTIVE,
  /** No memory access moves across it. */
  FENCE,
  /** Counts removed branches or checks a Java index. The machine has no such instruction. */
  NOTE,
  /** Leaves the straight line, or reads the clock: nothing moves across it. */
  BOUNDARY
}
