package org.simt.bench.io.yaml;

import java.util.function.Supplier;
import org.simt.diagnostic.InvalidInputException;
import org.simt.diagnostic.SourceLocation;

/**
 * Where the user wrote something.
 *
 * @param source a file, or an option of the command
 * @param line from 1; 0 in an option, which has no lines
 */
public record Place(String source, int line) {
  /** An error here. */
  public InvalidInputException error(String cause) {
    return line == 0
        ? new InvalidInputException(source + ": " + cause)
        : new InvalidInputException(SourceLocation.of(source, line), cause);
  }

  /** Runs {@code step}; if it refuses its input and names no place, the message gains this one. */
  public <T> T explain(Supplier<T> step) {
    try {
      return step.get();
    } catch (InvalidInputException e) {
      throw e.location().isPresent() ? e : error(String.valueOf(e.getMessage()));
    }
  }

  @Override
  public String toString() {
    return line == 0 ? source : source + ":" + line;
  }
}
