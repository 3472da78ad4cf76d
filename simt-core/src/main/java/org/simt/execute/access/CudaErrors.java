package org.simt.execute.access;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Optional;
import java.util.Properties;

/** The {@code cudaError_t}s that the device runtime returns, and the words for any of them. */
public final class CudaErrors {
  public static final int SUCCESS = 0;
  public static final int INVALID_VALUE = 1;
  public static final int MEMORY_ALLOCATION = 2;
  public static final int INVALID_CONFIGURATION = 9;
  public static final int INVALID_CLUSTER_SIZE = 912;
  public static final int PENDING_COUNT_EXCEEDED = 69;
  public static final int INVALID_DEVICE = 101;
  public static final int UNSUPPORTED_LIMIT = 215;

  // The columns of errors.properties.
  private static final int RUNTIME_NAME = 0;
  private static final int DRIVER_NAME = 1;
  private static final int TEXT = 2;

  private static final String UNKNOWN = "unrecognized error code";
  private static final Properties WORDS = load();

  private CudaErrors() {}

  /** Returns what {@code cudaGetErrorName} does. */
  public static String name(int error) {
    return words(error, RUNTIME_NAME, RUNTIME_NAME).orElse(UNKNOWN);
  }

  /** Returns what {@code cudaGetErrorString} does. */
  public static String text(int error) {
    return words(error, RUNTIME_NAME, TEXT).orElse(UNKNOWN);
  }

  /** Returns what {@code cuGetErrorName} gives, if the driver has such an error. */
  public static Optional<String> driverName(int error) {
    return words(error, DRIVER_NAME, DRIVER_NAME);
  }

  /** Returns what {@code cuGetErrorString} gives, if the driver has such an error. */
  public static Optional<String> driverText(int error) {
    return words(error, DRIVER_NAME, TEXT);
  }

  private static Optional<String> words(int error, int nameColumn, int column) {
    return Optional.ofNullable(WORDS.getProperty(Integer.toString(error)))
        .map(line -> line.split(" ", TEXT + 1))
        .filter(columns -> !columns[nameColumn].equals("-"))
        .map(columns -> columns[column]);
  }

  private static Properties load() {
    try (InputStream in = CudaErrors.class.getResourceAsStream("errors.properties")) {
      Properties words = new Properties();
      words.load(requireNonNull(in));
      return words;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
