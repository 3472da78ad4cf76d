package org.simt.runtime.system;

import org.jspecify.annotations.Nullable;
import org.simt.memory.store.Span;

/** Moves pages of unified memory before they are touched, at the full rate of the link. */
public final class Prefetch extends Task {
  private final Span span;
  private final @Nullable Device target;

  /** A prefetch to {@code target}, or to the host if that is null. */
  public Prefetch(Device device, String label, Span span, @Nullable Device target) {
    super(device, label);
    this.span = span;
    this.target = target;
  }

  @Override
  void run(Agenda agenda) {
    UnifiedMemory.Migration moved = device.unified.prefetch(span, target, start);
    Entry entry =
        new Entry(
            Entry.Kind.PREFETCH,
            label,
            device.index(),
            stream,
            start,
            moved.end(),
            moved.bytes(),
            0,
            null);
    agenda.at(moved.end(), () -> finish(agenda, entry));
  }
}
