package org.simt.bench.workload.data;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.simt.diagnostic.InvalidInputException;

/**
 * A file whose bytes are the elements. Any file could be read so, and would give nonsense, so one
 * that is plainly something else is refused.
 */
final class RawBytes {
  /** A format that numbers are kept in, known by its first bytes or by its name's ending. */
  private record Format(String name, String start, String endings) {}

  private static final String NEVER = "(?!)";
  private static final List<Format> FORMATS =
      List.of(
          new Format("a zip archive, as a .npz, .pt or .xlsx file is", "PK\\x03\\x04", "npz|zip"),
          new Format("compressed by gzip", "\\x1f\\x8b\\x08[\\x00-\\x1f]", "gz|tgz"),
          new Format("compressed by bzip2", "BZh[1-9]1AY&SY", "bz2"),
          new Format("compressed by xz", "\\xfd7zXZ\\x00", "xz|lzma"),
          new Format("compressed by Zstandard", "\\x28\\xb5\\x2f\\xfd", "zst"),
          new Format("compressed by LZ4", "\\x04\\x22\\x4d\\x18", "lz4"),
          new Format("an archive", "7z\\xbc\\xaf\\x27\\x1c|.{257}ustar", "7z|tar|rar"),
          new Format("an HDF5 or netCDF file", "\\x89HDF\\r\\n|CDF[\\x01\\x02\\x05]", "h5|hdf5"),
          new Format("a MATLAB file", "MATLAB \\d", NEVER),
          new Format("a table", "PAR1|ARROW1|SQLite format", "csv|tsv|xls|parquet|feather"),
          new Format("a Python pickle", "\\x80[\\x04\\x05]\\x95.{4}\\x00{4}", "pkl|pickle|pth?"),
          new Format("a file of tensors", ".{4}\\x00{4}\\{\"[ -~]+\":|GGUF", "safetensors|onnx"),
          new Format("JSON", NEVER, "json"),
          new Format(
              "a picture or a sound",
              "\\x89PNG|\\xff\\xd8\\xff.{3}(JFIF|Exif)|GIF8[79]a|RIFF.{4}(WAVE|WEBP)"
                  + "|P[1-6]\\s+(#|\\d+\\s+\\d)",
              "png|jpe?g|bmp|tiff?|p[bgp]m|wav"));

  private static final Pattern CONTROL =
      Pattern.compile("[\\x00-\\x08\\x0e-\\x19\\x1b-\\x1f\\x7f]");
  private static final Pattern SEPARATORS = Pattern.compile("[\\s,;|\"'\\[\\](){}\ufeff]+");
  private static final Pattern NUMBER =
      Pattern.compile(
          "(?i)[-+]?((\\d++\\.?\\d*+|\\.\\d++)(e[-+]?\\d++)?f?|0x\\p{XDigit}++|nan|inf)");

  private RawBytes() {}

  /**
   * The layout of a file that starts with these bytes.
   *
   * @param stated whether the user has said that it is raw
   */
  static Layout layout(
      Path file, byte[] start, long sizeBytes, @Nullable ElementType type, boolean stated) {
    Optional<String> format = stated ? Optional.empty() : format(file, start, type);
    if (format.isPresent()) {
      throw new InvalidInputException(
          file
              + ": is "
              + format.get()
              + ", not raw elements; write its numbers to a .npy file with numpy.save,"
              + " or add 'raw: true' to take its bytes as they are");
    }
    if (type == null) {
      throw new InvalidInputException(file + ": raw bytes need a type");
    }
    if (sizeBytes % type.bytes() != 0) {
      throw new InvalidInputException(
          file + ": its " + sizeBytes + " bytes are not a whole number of " + type + " elements");
    }
    return new Layout(type, 0, sizeBytes / type.bytes(), false, List.of());
  }

  private static Optional<String> format(Path file, byte[] start, @Nullable ElementType type) {
    String bytes = new String(start, ISO_8859_1);
    String name = String.valueOf(file.getFileName()).toLowerCase(Locale.ROOT);
    for (Format format : FORMATS) {
      if (Pattern.compile(format.start(), Pattern.DOTALL).matcher(bytes).lookingAt()
          || name.matches(".*\\.(" + format.endings() + ")")) {
        return Optional.of(format.name());
      }
    }
    boolean utf16 = bytes.startsWith("\u00ff\u00fe") || bytes.startsWith("\u00fe\u00ff");
    String text = new String(start, utf16 ? UTF_16 : UTF_8);
    if (CONTROL.matcher(text).find()) {
      return Optional.empty();
    }
    // A text's own bytes are just what a kernel that counts or searches letters wants.
    boolean wantsLetters = type != null && type.bytes() == 1;
    boolean isText = isNumbers(text, name) || (!wantsLetters && isProse(text, name));
    return isText ? Optional.of("text") : Optional.empty();
  }

  /** Mostly numbers, which leaves room for a heading or a column of names. */
  private static boolean isNumbers(String text, String name) {
    List<String> words = SEPARATORS.splitAsStream(text).filter(word -> !word.isEmpty()).toList();
    long numbers = words.stream().filter(NUMBER.asMatchPredicate()).count();
    return 2 * numbers > words.size() && (name.endsWith(".txt") || SEPARATORS.matcher(text).find());
  }

  /** Some constants are printable too, such as 0.54f, but they have at most 8 different bytes. */
  private static boolean isProse(String text, String name) {
    long undecoded = text.chars().filter(c -> c == 0xfffd).count();
    return 10 * undecoded < text.length()
        && (name.endsWith(".txt")
            || (text.chars().distinct().count() > Long.BYTES
                && text.chars().anyMatch(c -> c == ' ' || c == '\n')));
  }
}
