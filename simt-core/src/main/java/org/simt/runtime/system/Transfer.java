package org.simt.runtime.system;

import org.jspecify.annotations.Nullable;
import org.simt.check.Footprint;
import org.simt.memory.store.Span;

/**
 * A copy or a fill, done by a copy engine. It goes over its route in pieces, between which others
 * get their turn on the link. The bytes change all at once, when it ends.
 */
public final class Transfer extends Task {
  private static final long PIECE_BYTES = 256 << 10;

  /**
   * One end of a copy.
   *
   * @param home the GPU whose DRAM holds it, or null for the host
   */
  public record End(@Nullable Device home, Span span) {
    /** Memory of the client, which the driver must stage through pinned memory. */
    public static final End PAGEABLE = new End(null, Span.NONE);
  }

  private final Route route;
  private final Span source;
  private final Span target;
  private final long bytes;
  private final Runnable move;
  private long carried;

  private Transfer(
      Device device,
      String label,
      Route route,
      Span source,
      Span target,
      long bytes,
      Runnable move) {
    super(device, label);
    this.route = route;
    this.source = source;
    this.target = target;
    this.move = move;
    this.bytes = bytes;
  }

  /** A copy by an engine of {@code device}, whose bytes {@code move} moves. */
  public static Transfer copy(Device device, String label, End from, End to, Runnable move) {
    return copy(device, label, from, to, Math.max(from.span.bytes(), to.span.bytes()), move);
  }

  /** A copy of so many bytes, which its ends need not span. */
  public static Transfer copy(
      Device device, String label, End from, End to, long bytes, Runnable move) {
    return new Transfer(device, label, routeOf(device, from, to), from.span, to.span, bytes, move);
  }

  public static Transfer fill(
      Device device, String label, Span target, long bytes, Runnable write) {
    return new Transfer(device, label, device.links.fill, Span.NONE, target, bytes, write);
  }

  Footprint.Copy forChecker() {
    return new Footprint.Copy(label, stream, source, target);
  }

  /** Whether the order of this and an access matters. */
  boolean conflictsWith(Span accessed, boolean writes) {
    return target.overlaps(accessed) || (writes && source.overlaps(accessed));
  }

  @Override
  void run(Agenda agenda) {
    device.copyEngine(route.kind()).request(this, agenda);
  }

  /** Its engine has turned to it. */
  void begin(Agenda agenda) {
    start = agenda.now();
    agenda.at(start + route.latency(), () -> carryOn(agenda));
  }

  private void carryOn(Agenda agenda) {
    if (carried < bytes) {
      long piece = Math.min(PIECE_BYTES, bytes - carried);
      carried += piece;
      agenda.at(route.carry(agenda.now(), piece), () -> carryOn(agenda));
      return;
    }
    move.run();
    finish(
        agenda,
        new Entry(
            route.kind(), label, device.index(), stream, start, agenda.now(), bytes, 0, null));
    device.copyEngine(route.kind()).release(agenda);
  }

  private static Route routeOf(Device device, End from, End to) {
    if (from.home != null && to.home != null) {
      return from.home.links.to(to.home.links);
    } else if (to.home != null) {
      return from.equals(End.PAGEABLE) ? to.home.links.pageableUpload : to.home.links.upload;
    } else if (from.home != null) {
      return to.equals(End.PAGEABLE) ? from.home.links.pageableDownload : from.home.links.download;
    }
    return device.links.withinHost;
  }
}
