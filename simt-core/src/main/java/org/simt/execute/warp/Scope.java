package org.simt.execute.warp;

/** The threads among which a fence or an atomic orders memory, narrowest first. */
public enum Scope {
  /** A weak access, which orders nothing. */
  NONE,
  BLOCK,
  CLUSTER,
  GPU,
  SYSTEM
}
