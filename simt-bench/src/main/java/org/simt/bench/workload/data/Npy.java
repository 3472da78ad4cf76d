package org.simt.bench.workload.data;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.BiConsumer;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.simt.diagnostic.InvalidInputException;

/** The header of NumPy's {@code .npy} format: versions 1 to 3 are read, and 1 is written. */
public final class Npy {
  private static final String MAGIC = "\u0093NUMPY";
  private static final int VERSION_1_PREFIX_BYTES = 10;
  private static final int LATER_PREFIX_BYTES = 12;
  private static final int ALIGNMENT_BYTES = 64;
  private static final int CHUNK_BYTES = 1 << 18;
  static final int MAX_HEADER_BYTES = 10_000;

  private Npy() {}

  /** Writes a file of one dimension. {@code source} fills a chunk with the bytes at an offset. */
  public static void write(
      OutputStream out, ElementType type, long count, BiConsumer<Long, ByteBuffer> source)
      throws IOException {
    out.write(header(type, count));
    long bytes = count * type.bytes();
    byte[] chunk = new byte[(int) Math.min(CHUNK_BYTES, bytes)];
    for (long at = 0; at < bytes; at += CHUNK_BYTES) {
      int length = (int) Math.min(CHUNK_BYTES, bytes - at);
      source.accept(at, ByteBuffer.wrap(chunk, 0, length));
      out.write(chunk, 0, length);
    }
  }

  /** The bytes that go before the elements of a one-dimensional array. */
  public static byte[] header(ElementType type, long count) {
    String order = type.bytes() == 1 ? "|" : "<";
    String fields =
        "{'descr': '"
            + order
            + type.numpyCode()
            + "', 'fortran_order': False, 'shape': ("
            + count
            + ",), }";
    int padding = Math.floorMod(-(VERSION_1_PREFIX_BYTES + fields.length() + 1), ALIGNMENT_BYTES);
    byte[] text = (fields + " ".repeat(padding) + "\n").getBytes(ISO_8859_1);
    byte[] header = new byte[VERSION_1_PREFIX_BYTES + text.length];
    ByteBuffer.wrap(header)
        .order(ByteOrder.LITTLE_ENDIAN)
        .put(MAGIC.getBytes(ISO_8859_1))
        .put(new byte[] {1, 0})
        .putShort((short) text.length)
        .put(text);
    return header;
  }

  /** Whether a file's name or its first bytes say that it is NumPy's. */
  static boolean isArray(Path file, byte[] start) {
    return file.toString().toLowerCase(Locale.ROOT).endsWith(".npy")
        || new String(start, ISO_8859_1).startsWith(MAGIC);
  }

  /** What the header among a file's first bytes says. */
  static Layout layout(Path file, byte[] start, long sizeBytes, @Nullable ElementType stated) {
    String text = new String(start, ISO_8859_1);
    if (start.length < LATER_PREFIX_BYTES || !text.startsWith(MAGIC)) {
      throw malformed(file);
    }
    ByteBuffer prefix = ByteBuffer.wrap(start).order(ByteOrder.LITTLE_ENDIAN);
    long offset =
        start[MAGIC.length()] == 1
            ? VERSION_1_PREFIX_BYTES + Short.toUnsignedLong(prefix.getShort(8))
            : LATER_PREFIX_BYTES + Integer.toUnsignedLong(prefix.getInt(8));
    if (offset > start.length) {
      throw malformed(file);
    }
    String header = text.substring(0, (int) offset);
    String descr = field(file, header, "descr", "['\"]([<>|=][^'\"]*)");
    ElementType type = type(file, descr.substring(1), stated);
    List<Long> shape = shape(file, header);
    long count = count(file, shape, (sizeBytes - offset) / type.bytes());
    boolean transposed =
        shape.size() > 1 && field(file, header, "fortran_order", "(True|False)").equals("True");
    if (transposed && count * type.bytes() > Integer.MAX_VALUE) {
      throw new InvalidInputException(
          file + ": is past the limit of 2 GiB in Fortran order; save numpy.ascontiguousarray(a)");
    }
    return new Layout(
        type, (int) offset, count, descr.startsWith(">"), transposed ? shape : List.of());
  }

  private static ElementType type(Path file, String code, @Nullable ElementType stated) {
    ElementType held =
        switch (code) {
          case "b1" -> ElementType.U8;
          case "V2" -> ElementType.BF16; // as the ml_dtypes package saves it
          default ->
              Arrays.stream(ElementType.values())
                  .filter(type -> type.numpyCode().equals(code))
                  .findFirst()
                  .orElseThrow(() -> malformed(file));
        };
    if (stated != null && !stated.numpyCode().equals(held.numpyCode())) {
      throw new InvalidInputException(
          file
              + ": holds "
              + held
              + " elements, but the type is "
              + stated
              + "; change the type, or save a.astype('"
              + stated.numpyCode()
              + "')");
    }
    return stated == null ? held : stated;
  }

  private static List<Long> shape(Path file, String header) {
    String lengths = field(file, header, "shape", "\\(([\\d\\s,L]*)\\)");
    try {
      return Pattern.compile("\\d+")
          .matcher(lengths)
          .results()
          .map(MatchResult::group)
          .map(Long::valueOf)
          .toList();
    } catch (NumberFormatException e) {
      throw malformed(file);
    }
  }

  private static long count(Path file, List<Long> shape, long present) {
    double count = 1;
    for (long length : shape) {
      count *= (double) length;
    }
    if (count > (double) present) {
      throw new InvalidInputException(
          file
              + ": is cut short: its shape is "
              + shape
              + ", but it holds "
              + present
              + " elements");
    }
    return (long) count;
  }

  private static String field(Path file, String header, String key, String value) {
    Matcher matcher = Pattern.compile(key + "['\"]\\s*:\\s*" + value).matcher(header);
    if (!matcher.find()) {
      throw malformed(file);
    }
    return matcher.group(1);
  }

  private static InvalidInputException malformed(Path file) {
    return new InvalidInputException(
        file
            + ": is not a NumPy array of numbers; write it with numpy.save,"
            + " or add 'raw: true' to take its bytes as they are");
  }
}
