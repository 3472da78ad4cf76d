package org.simt.check;

import org.simt.diagnostic.Finding;
import org.simt.execute.program.Program;
import org.simt.execute.warp.MemoryAccess;
import org.simt.execute.warp.Scope;
import org.simt.execute.warp.Warp;

/** Turns two racing accesses of threads into a finding. */
final class RaceReport {
  private final Stamps stamps;
  private final Findings findings;
  private final Addresses addresses;
  private final Rivals rivals;
  private final Actors actors;
  private final AsyncRaces asynchronous;

  /** For each pc, how many accesses its warp had made since a barrier when it last ran. */
  private final int[] progress;

  RaceReport(
      Program program,
      Addresses addresses,
      Stamps stamps,
      Findings findings,
      Rivals rivals,
      Actors actors,
      AsyncRaces asynchronous) {
    this.actors = actors;
    this.stamps = stamps;
    this.findings = findings;
    this.addresses = addresses;
    this.rivals = rivals;
    this.asynchronous = asynchronous;
    progress = new int[program.instructions().size()];
  }

  void noteProgress(int pc, int accessesSinceBarrier) {
    progress[pc] = accessesSinceBarrier;
  }

  /**
   * Which access the simulator happened to run second says nothing. The race is placed at the one
   * that comes later, since the missing synchronisation belongs in front of it.
   */
  void race(CheckedBlock block, Warp warp, MemoryAccess access, int lane, long stamp, long rival) {
    if (stamps.isAsynchronous(rival)) {
      asynchronous.race(
          block,
          stamps.thread(stamp),
          stamp,
          rival,
          rival,
          () -> addresses.describe(warp, stamps.pc(stamp), access, lane));
      return;
    }
    if (stamps.manner(rival) == Manner.READ || stamps.manner(rival) == Manner.STRONG_WRITE) {
      findings.noteEarlyRead(stamps.pc(rival), stamps.pc(stamp));
    }
    boolean rivalIsLater = !isInFlight(rival) && isLater(rival, stamp);
    long later = rivalIsLater ? rival : stamp;
    long earlier = rivalIsLater ? stamp : rival;
    findings.add(
        Finding.Kind.RACE,
        stamps.pc(later),
        stamps.pc(earlier),
        stamps.distance(stamp, rival),
        () ->
            actors.describe(later)
                + ' '
                + addresses.describe(warp, stamps.pc(stamp), access, lane)
                + " at "
                + findings.placeOf(stamps.pc(later))
                + ", and "
                + actors.describe(earlier)
                + " it at "
                + findings.placeOf(stamps.pc(earlier))
                + ", with nothing to order them; "
                + remedy(stamp, rival));
  }

  /** Within a block, later counts from the last barrier; failing that, it is further down. */
  private boolean isLater(long stamp, long other) {
    int pc = stamps.pc(stamp);
    int otherPc = stamps.pc(other);
    if (stamps.block(stamp) == stamps.block(other) && progress[pc] != progress[otherPc]) {
      return progress[pc] > progress[otherPc];
    }
    return findings.placeOf(pc).compareTo(findings.placeOf(otherPc)) > 0;
  }

  private String remedy(long stamp, long rival) {
    Manner one = stamps.manner(stamp);
    Manner other = stamps.manner(rival);
    if (isInFlight(rival)) {
      return CopiesInFlight.REMEDY;
    }
    if (!one.racesWith(other)) {
      return one.scopeWith(other) == Scope.BLOCK
          ? "an atomic of block scope is not atomic to other blocks, so give it device scope"
          : "an atomic of cluster scope is not atomic to other clusters, so give it device scope";
    }
    String advice =
        switch (stamps.distance(stamp, rival)) {
          case 0, 1 -> "lanes need not run in step, so put __syncwarp() between them";
          case 2 -> "put __syncthreads() between them";
          default ->
              rivals.spanOf(stamp, rival) == Scope.CLUSTER
                  ? "put a cluster barrier that releases, such as cluster.sync(), between them"
                  : "blocks run in any order, so split the kernel in two, or pass the data through a"
                      + " flag between two __threadfence() calls";
        };
    boolean oneLine = findings.placeOf(stamps.pc(stamp)).equals(findings.placeOf(stamps.pc(rival)));
    return (one.isVolatile() || other.isVolatile() ? "volatile orders nothing; " : "")
        + (oneLine ? "if they update one value, use an atomic; else " + advice : advice);
  }

  private boolean isInFlight(long stamp) {
    return stamps.time(stamp) == stamps.never();
  }
}
