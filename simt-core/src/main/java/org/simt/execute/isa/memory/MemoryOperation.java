package org.simt.execute.isa.memory;

import java.util.function.BiConsumer;
import org.simt.execute.isa.Operation;
import org.simt.execute.warp.MemoryAccess;
import org.simt.execute.warp.MemoryView;
import org.simt.execute.warp.Timing;
import org.simt.execute.warp.Warp;
import org.simt.source.java.ssa.Kind;

/** An instruction with one address, which makes one access for each space that its lanes reach. */
abstract class MemoryOperation extends Operation {
  final AccessSite site;
  final AddressOperand address;

  MemoryOperation(AccessSite site, AddressOperand address) {
    this.site = site;
    this.address = address;
  }

  @Override
  public final void execute(Warp warp, int lanes) {
    MemoryView view = warp.memory();
    Ordering ordering = site.ordering();
    if (ordering.releases()) {
      fence(warp.processor().timing(), true);
    }
    for (int rest = lanes; rest != 0; ) {
      MemoryAccess access = address.describe(warp, site, rest);
      rest &= ~access.lanes;
      if (admit(warp, view, access)) {
        perform(warp, view, access);
        report(warp, view, access);
      }
    }
    if (ordering.acquires()) {
      fence(warp.processor().timing(), false);
    }
  }

  /** Takes the time of its release, or else of its acquire. */
  void fence(Timing timing, boolean releases) {
    timing.fenced(site.ordering().scope(), releases, !releases);
  }

  @Override
  public final void rehearse(Warp warp, int lanes, BiConsumer<Warp, MemoryAccess> witness) {
    MemoryView view = warp.memory();
    for (int rest = lanes; rest != 0; ) {
      MemoryAccess access = address.describe(warp, site, rest);
      rest &= ~access.lanes;
      if (admit(warp, view, access)) {
        performInRehearsal(warp, view, access);
        witness.accept(warp, access);
      }
    }
  }

  /** Moves those values that can be moved twice, or not at all, without a trace in time. */
  void performInRehearsal(Warp warp, MemoryView view, MemoryAccess access) {}

  /** Faults on the lanes that may not make the access, and returns whether any are left. */
  boolean admit(Warp warp, MemoryView view, MemoryAccess access) {
    return view.admit(warp, access);
  }

  void report(Warp warp, MemoryView view, MemoryAccess access) {
    view.report(warp, access);
  }

  /** Moves the values of an access that is within bounds. A store must use the view to write. */
  abstract void perform(Warp warp, MemoryView view, MemoryAccess access);

  @Override
  public final MemoryAccess.Kind accessKind() {
    return site.kind();
  }

  @Override
  public final int accessBytes() {
    return site.bytes();
  }

  @Override
  public final Kind kind() {
    return Kind.ORDERED;
  }
}
