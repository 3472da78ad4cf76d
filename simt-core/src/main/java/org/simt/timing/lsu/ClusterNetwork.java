package org.simt.timing.lsu;

import java.util.Arrays;
import org.simt.config.parameter.Settings;
import org.simt.config.parameter.SmToSmParameters;
import org.simt.scheduler.occupancy.Gpcs;

/**
 * The links over which the SMs of a GPC reach each other's shared memory. Each SM has one out and
 * one in, which carry a flit at a time: a sector of data, or a request for a line. Clusters of more
 * than two blocks, which span TPCs, also share their GPC's switch.
 *
 * <p>The SMs of a GPC run on one host thread, in turns of {@link #turnCycles}, so a link is used
 * slightly out of order. It therefore keeps a backlog that drains, rather than the cycle at which
 * it is free: a transfer waits only for the work of others, and never for their time.
 */
public final class ClusterNetwork {
  private static final class Link {
    double backlogCycles;
    long cycle;

    double backlogAt(long now) {
      if (now > cycle) {
        backlogCycles = Math.max(0, backlogCycles - (now - cycle));
        cycle = now;
      }
      return backlogCycles;
    }

    /** Returns how long from now it is until the link has done this work. */
    double take(double cycles, long now) {
      backlogCycles = backlogAt(now) + cycles;
      return backlogCycles;
    }
  }

  private final Link[] out;
  private final Link[] in;
  private final Gpcs gpcs;
  private final Link[] switches;
  private final double flitCycles;
  private final double receiveCycles;
  private final double switchCycles;
  private final int loadCycles;
  private final int signalCycles;
  private final int barrierCycles;

  public ClusterNetwork(Settings gpu, Gpcs gpcs) {
    this.gpcs = gpcs;
    switches = new Link[gpcs.count()];
    Arrays.setAll(switches, gpc -> new Link());
    out = new Link[gpcs.smCount()];
    in = new Link[out.length];
    Arrays.setAll(out, sm -> new Link());
    Arrays.setAll(in, sm -> new Link());
    flitCycles = gpu.get(SmToSmParameters.FLIT_CYCLES);
    receiveCycles = gpu.get(SmToSmParameters.RECEIVE_CYCLES);
    switchCycles = 1 / gpu.get(SmToSmParameters.SWITCH_FLITS);
    loadCycles = gpu.get(SmToSmParameters.LOAD_CYCLES);
    signalCycles = gpu.get(SmToSmParameters.SIGNAL_CYCLES);
    barrierCycles = gpu.get(SmToSmParameters.BARRIER_CYCLES);
  }

  /** No signal reaches another SM sooner than this. */
  public int turnCycles() {
    return Math.min(signalCycles, barrierCycles);
  }

  /** Sends flits from one SM to another. Returns the cycle in which the last is on its way. */
  public long send(int from, int to, int flits, long now) {
    double sent = out[from].take(flits * flitCycles, now);
    return now + (long) Math.max(sent, in[to].take(flits * receiveCycles, now));
  }

  /** Takes flits through the switch of an SM's GPC. Returns the cycle in which the last passes. */
  public long cross(int sm, int flits, long now) {
    return now + (long) switches[gpcs.gpcOf(sm)].take(flits * switchCycles, now);
  }

  /** The way there and back, on idle links. */
  public int roundTripCycles() {
    return loadCycles;
  }

  /** When a signal arrives that follows all that an SM has sent so far. */
  public long signalArrives(int from, long now) {
    return now + (long) out[from].backlogAt(now) + signalCycles;
  }

  /** When a cluster's barrier opens, after its last arrival. */
  public long barrierOpens(long lastArrival) {
    return lastArrival + barrierCycles;
  }
}
