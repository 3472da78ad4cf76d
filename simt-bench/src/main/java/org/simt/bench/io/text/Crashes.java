package org.simt.bench.io.text;

import java.util.Arrays;
import java.util.Optional;
import java.util.stream.Collectors;
import org.simt.diagnostic.SimtException;

/** Words for a failure, whether or not anyone foresaw it. */
public final class Crashes {
  private static final int FRAMES_SHOWN = 8;

  private Crashes() {}

  /** The message of a foreseen failure; else the defect, with enough to find it. */
  public static String describe(Throwable failure) {
    Optional<Throwable> shortage = shortage(failure);
    if (shortage.isPresent()) {
      String what = String.valueOf(shortage.get().getMessage());
      return what.contains("native thread")
          ? "the system allows no more threads; lower --threads, or raise `ulimit -u`"
          : "the Java heap of "
              + Numbers.bytes((double) Runtime.getRuntime().maxMemory())
              + " is full; raise it, as in SIMT_OPTS=-Xmx8g";
    }
    if (failure instanceof SimtException) {
      return String.valueOf(failure.getMessage());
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

  /** Whether memory ran out, however that was wrapped on its way up. */
  public static boolean isOutOfMemory(Throwable failure) {
    return shortage(failure).isPresent();
  }

  /** A class that ran out as it was initialised later fails with only the text of that error. */
  private static Optional<Throwable> shortage(Throwable failure) {
    for (Throwable link = failure; link != null; link = link.getCause()) {
      if (link instanceof OutOfMemoryError
          || (link instanceof ExceptionInInitializerError
              && String.valueOf(link.getMessage()).contains("OutOfMemoryError"))) {
        return Optional.of(link);
      }
    }
    return Optional.empty();
  }
}
