package org.simt.execute.isa.control;

import org.simt.execute.isa.Operation;

/** An operation that may move, split, block or end the running path. */
abstract class ControlOperation extends Operation {
  @Override
  public final Kind kind() {
    return Kind.CONTROL;
  }
}
