package org.simt.timing.chip;

import org.jspecify.annotations.Nullable;

/**
 * What the parts of a phase have thrown on their host threads. The lowest-numbered part's failure
 * is the one reported, whichever thread got there first.
 */
final class PartFailures {
  private final @Nullable Throwable[] failures;

  PartFailures(int mostParts) {
    failures = new Throwable[mostParts];
  }

  /** Keeps a part's {@link RuntimeException} or {@link Error}. */
  void note(int part, Throwable failure) {
    failures[part] = failure;
  }

  boolean anyOf(int parts) {
    return first(parts) != null;
  }

  void rethrowFirstOf(int parts) {
    Throwable failure = first(parts);
    if (failure instanceof RuntimeException e) {
      throw e;
    } else if (failure instanceof Error e) {
      throw e;
    }
  }

  private @Nullable Throwable first(int parts) {
    for (int i = 0; i < parts; i++) {
      if (failures[i] != null) {
        return failures[i];
      }
    }
    return null;
  }
}
