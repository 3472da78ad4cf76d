package org.simt.bench.exec.channel;

/** The thread or the process that was being served has ended. */
public final class ProgramGone extends RuntimeException {
  private static final long serialVersionUID = 1;

  public ProgramGone() {
    super("the program has ended", null, false, false);
  }
}
