package org.simt.runtime.system;

import org.jspecify.annotations.Nullable;

/**
 * Something that has happened on the timeline, with its times in picoseconds.
 *
 * @param clock how the cycles of a timed kernel lie on the timeline
 */
public record Entry(
    Kind kind,
    String label,
    int gpu,
    String stream,
    long start,
    long end,
    long bytes,
    long pageFaults,
    @Nullable SmClock clock) {

  /** The kinds that users see, under the same names. */
  public enum Kind {
    KERNEL,
    UPLOAD,
    DOWNLOAD,
    PEER_COPY,
    LOCAL_COPY,
    FILL,
    PREFETCH,
    HOST_FAULTS
  }
}
