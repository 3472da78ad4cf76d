package org.simt.execute.access;

import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.simt.diagnostic.Finding;
import org.simt.execute.warp.Fault;
import org.simt.execute.warp.Processor;

/**
 * The one warning of a machine whose kernels may stray a little out of bounds, as they can on
 * hardware. It names the first stray in order of cycle and then SM, whichever host thread met one
 * first.
 */
public final class Strays {
  private final Consumer<String> warnings;
  private boolean warned;
  private @Nullable Fault first;
  private long firstCycle;
  private int firstSm;

  public Strays(Consumer<String> warnings) {
    this.warnings = warnings;
  }

  void warn(Function<Fault, Finding> placer) {
    Fault fault = first;
    if (fault != null) {
      first = null;
      warned = true;
      warnings.accept(
          placer.apply(fault)
              + ". As on hardware, the program goes on; --check reports each such access");
    }
  }

  /** Notes a stray that no checker has taken. Any number of SMs may do so at once. */
  void note(Processor sm, Supplier<Fault> fault) {
    if (warned) {
      return;
    }
    synchronized (this) {
      if (first == null
          || sm.cycle() < firstCycle
          || (sm.cycle() == firstCycle && sm.id() < firstSm)) {
        first = fault.get();
        firstCycle = sm.cycle();
        firstSm = sm.id();
      }
    }
  }
}
