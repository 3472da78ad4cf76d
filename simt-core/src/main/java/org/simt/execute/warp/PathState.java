package org.simt.execute.warp;

/**
 * Where some lanes of a warp are, for reports and viewers.
 *
 * @param pc their next instruction; a barrier or collective that holds them is the one before
 * @param joinPc where they will next wait for other lanes, or -1
 * @param waitsFor the barrier's number, or the lanes that a collective or a join still expects
 */
public record PathState(Activity activity, int pc, int lanes, int depth, int joinPc, int waitsFor) {
  /** What the lanes are doing. */
  public enum Activity {
    RUNNING,
    READY,
    AT_BARRIER,
    AT_COLLECTIVE,
    AT_JOIN
  }
}
