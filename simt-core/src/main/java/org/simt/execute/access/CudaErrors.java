package org.simt.execute.access;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Properties;

/** The {@code cudaError_t}s that the device runtime returns, and the words for any of them. */
public final class CudaErrors {
  public static final int SUCCESS = 0;
  public static final int INVALID_VALUE = 1;
  public static final int MEMORY_ALLOCATION = 2;
  public static final int INVALID_CONFIGURATION = 9;
  public static final int PENDING_COUNT_EXCEEDED = 69;
  public static final int INVALID_DEVICE = 101;
  public static final int UNSUPPORTED_LIMIT = 215;

  private static final String UNKNOWN = "unrecognized error code";
  private static final Properties WORDS = load();

  private CudaErrors() {}

  static String name(int error) {
    return words(error, 0);
  }

  static String text(int error) {
    return words(error, 1);
  }

  private static String words(int error, int part) {
    String line = WORDS.getProperty(Integer.toString(error));
    return line == null ? UNKNOWN : line.split(" ", 2)[part];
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
