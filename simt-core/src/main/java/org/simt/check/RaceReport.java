package org.simt.check;

import org.simt.diagnostic.Finding;
import org.simt.execute.program.Program;
import org.simt.execute.warp.Grid;
import org.simt.execute.warp.MemoryAccess;
import org.simt.execute.warp.Warp;
import org.simt.memory.store.DeviceMemory;

/** Turns two racing accesses into a finding. */
final class RaceReport {
  private final Stamps stamps;
  private final Findings findings;
  private final Addresses addresses;

  /** For each pc, how many accesses its warp had made since a barrier when it last ran. */
  private final int[] progress;

  RaceReport(Program program, DeviceMemory memory, Stamps stamps, Findings findings) {
    this.stamps = stamps;
    this.findings = findings;
    addresses = new Addresses(program, memory);
    progress = new int[program.instructions().size()];
  }

  void noteProgress(int pc, int accessesSinceBarrier) {
    progress[pc] = accessesSinceBarrier;
  }

  /**
   * Which access the simulator happened to run second says nothing. The race is placed at the one
   * that comes later, since the missing synchronisation belongs in front of it.
   */
  void race(Warp warp, MemoryAccess access, int lane, long stamp, long rival) {
    if (stamps.manner(rival) == Manner.READ) {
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
            describe(warp.grid(), later)
                + ' '
                + addresses.describe(warp, stamps.pc(stamp), access, lane)
                + " at "
                + findings.placeOf(stamps.pc(later))
                + ", and "
                + describe(warp.grid(), earlier)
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

  private String describe(Grid grid, long stamp) {
    String verb =
        switch (stamps.manner(stamp)) {
          case READ, VOLATILE_READ -> "reads";
          case WRITE, VOLATILE_WRITE -> "writes";
          case STRONG_READ, BLOCK_READ -> "atomically reads";
          case STRONG_WRITE, BLOCK_WRITE -> "atomically writes";
        };
    return "block "
        + grid.size().describe(stamps.block(stamp))
        + " thread "
        + grid.blockSize().describe(stamps.thread(stamp))
        + ' '
        + verb;
  }

  private String remedy(long stamp, long rival) {
    Manner one = stamps.manner(stamp);
    Manner other = stamps.manner(rival);
    if (isInFlight(rival)) {
      return "wait for the asynchronous copy first, with cp.async.wait_group and then a barrier";
    }
    if (!one.racesWith(other, true)) {
      return "an atomic of block scope is not atomic to other blocks, so give it device scope";
    }
    String advice =
        switch (stamps.distance(stamp, rival)) {
          case 0, 1 -> "lanes need not run in step, so put __syncwarp() between them";
          case 2 -> "put __syncthreads() between them";
          default ->
              "blocks run in any order, so split the kernel in two, or pass the data through a"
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
