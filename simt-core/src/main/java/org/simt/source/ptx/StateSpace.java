package org.simt.source.ptx;

/** Where a declared variable lives. */
public enum StateSpace {
  REG,
  PARAM,
  LOCAL,
  SHARED,
  CONST,
  GLOBAL
}
