package org.simt.execute.program;

import org.jspecify.annotations.Nullable;
import org.simt.diagnostic.SourceLocation;

/**
 * Where an instruction came from.
 *
 * @param source the place in the user's source, where the PTX has line information
 */
public record Origin(SourceLocation ptx, @Nullable SourceLocation source) {
  /** The place to show to the user. */
  public SourceLocation place() {
    return source == null ? ptx : source;
  }
}
