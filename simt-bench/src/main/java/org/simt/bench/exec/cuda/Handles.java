package org.simt.bench.exec.cuda;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The live handles of a process. */
public final class Handles {
  private static final int SPACING_BYTES = 16;

  private final Map<Long, Handle> live = new HashMap<>();

  /** Nothing of the program's or of a GPU's lies from here on. */
  private long next = 1L << 46;

  /** Returns the object of a kind that a pointer stands for, or null. */
  public <T extends Handle> @Nullable T find(Class<T> kind, long value) {
    Handle found = live.get(value);
    return kind.isInstance(found) ? kind.cast(found) : null;
  }

  /** As {@link #find}, but any other pointer is an invalid handle. */
  public <T extends Handle> T get(Class<T> kind, long value) {
    return CudaError.INVALID_HANDLE.ifNull(find(kind, value));
  }

  long add(Handle handle) {
    next += SPACING_BYTES;
    live.put(next, handle);
    return next;
  }

  void remove(long value) {
    live.remove(value);
  }
}
