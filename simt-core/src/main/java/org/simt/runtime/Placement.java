package org.simt.runtime;

/** The kinds of memory that can be allocated. */
public enum Placement {
  DEVICE,
  PINNED,
  UNIFIED
}
