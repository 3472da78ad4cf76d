package org.simt.execute.isa.memory;

import org.simt.execute.isa.Decoder;
import org.simt.execute.isa.Opcode;
import org.simt.execute.isa.Operation;
import org.simt.execute.warp.ExecutionListener;
import org.simt.execute.warp.Warp;
import org.simt.source.java.ssa.Kind;

/**
 * {@code fence} and {@code membar}. An SM's writes already take effect in order, so a fence moves
 * no values: it takes time, and tells the checker what is ordered.
 */
public final class Fence extends Operation {
  private final Ordering ordering;

  /** Whether it orders only shared memory, which takes no time. */
  private final boolean sharedOnly;

  private Fence(Ordering ordering, boolean sharedOnly) {
    this.sharedOnly = sharedOnly;
    this.ordering = ordering;
  }

  public static Operation decode(Decoder decoder) {
    decoder.expectOperands(0);
    boolean sharedOnly =
        decoder.takeAny(
                "mbarrier_init", "sync_restrict::shared::cta", "sync_restrict::shared::cluster")
            != null;
    String semantics = decoder.takeAny("sc", "acq_rel", "acquire", "release");
    String scope =
        decoder.is(Opcode.MEMBAR)
            ? decoder.require("cta", "gl", "sys")
            : decoder.require("cta", "cluster", "gpu", "sys");
    return new Fence(
        Ordering.of(semantics == null ? "acq_rel" : semantics, Ordering.scopeNamed(scope)),
        sharedOnly);
  }

  @Override
  public void execute(Warp warp, int lanes) {
    if (!sharedOnly) {
      warp.processor().timing().fenced(ordering.scope(), ordering.releases(), ordering.acquires());
    }
    ExecutionListener listener = warp.processor().listener();
    if (listener != null) {
      listener.fenced(warp, lanes, ordering.scope());
    }
  }

  @Override
  public Kind kind() {
    return Kind.ORDERED;
  }
}
