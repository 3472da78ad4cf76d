package org.simt.observe;

/** Something that happens to a thread block. Only the library implements events. */
public interface BlockEvent {
  /** Returns the name of the block's kernel. */
  String kernel();

  /** Returns 0 for the launch's own grid, and from 1 up for those that its threads launch. */
  long grid();

  /** Returns the SM that holds the block. */
  int sm();

  /** Returns the SM's clock. In a functional run it only orders the events. */
  long cycle();

  /** Returns the block's number in its grid, with x running fastest. */
  long block();

  /** Returns the number of the block's cluster, with x running fastest; or -1 without clusters. */
  default long cluster() {
    return -1;
  }

  /** Returns how many warps the block has. */
  int warpsInBlock();
}
