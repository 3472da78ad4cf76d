package org.simt.source.link;

/** The cause of a refusal of a module that is right, but whose variables do not fit the GPU now. */
public final class NoRoom extends Exception {
  private static final long serialVersionUID = 1;

  NoRoom() {
    super("out of device memory", null, false, false);
  }
}
