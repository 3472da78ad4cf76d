package org.simt.execute.isa.tensor;

/** How a product is summed: it turns a workspace's C into D, from its A and B. */
interface Accumulation {
  void accumulate(Workspace matrices);
}
