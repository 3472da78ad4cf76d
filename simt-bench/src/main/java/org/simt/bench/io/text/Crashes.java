package org.simt.bench.io.text;

import java.util.Arrays;
import java.util.stream.Collectors;
import org.simt.diagnostic.SimtException;

/** Words for a failure, whether or not anyone foresaw it. */
public final class Crashes {
  private static final int FRAMES_SHOWN = 8;

  private Crashes() {}

  /** The message of a foreseen failure; else the defect, with enough to find it. */
  public static String describe(Throwable failure) {
    if (failure instanceof SimtException) {
      return String.valueOf(failure.getMessage());
    }
    if (failure instanceof OutOfMemoryError) {
      return "the Java heap of "
          + Numbers.bytes((double) Runtime.getRuntime().maxMemory())
          + " is full; raise it, as in SIMT_OPTS=-Xmx8g";
    }
    Throwable root = failure;
    while (root.getCause() != null) {
      root = root.getCause();
    }
    return Arrays.stream(root.getStackTrace())
        .limit(FRAMES_SHOWN)
        .map(frame -> "\n    at " + frame)
        .collect(Collectors.joining("", "a defect in simt, worth reporting: " + root, ""));
  }
}
