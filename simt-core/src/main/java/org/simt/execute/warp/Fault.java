package org.simt.execute.warp;

import org.simt.diagnostic.Finding;

/** Something that a thread must not do. The engine adds the place in the source. */
public final class Fault extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final Finding.Kind kind;
  private final transient Warp warp;
  private final int lane;
  private final int pc;

  /**
   * A fault of one lane of the instruction that a warp is executing.
   *
   * @param what follows the thread's name: "reads 4 bytes just past the end of x (148 bytes)"
   */
  public Fault(Finding.Kind kind, Warp warp, int lane, String what) {
    super(warp.describeThread(lane) + " " + what, null, false, false);
    this.kind = kind;
    this.warp = warp;
    this.lane = lane;
    pc = warp.executing();
  }

  public Finding.Kind kind() {
    return kind;
  }

  public Warp warp() {
    return warp;
  }

  public int lane() {
    return lane;
  }

  public Grid grid() {
    return warp.grid();
  }

  public int pc() {
    return pc;
  }
}
