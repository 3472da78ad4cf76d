package org.simt.bench.validate;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.simt.bench.io.FileErrors;
import org.simt.bench.workload.program.Transcript;

/** What a workload's kernels or a program printed on hardware: the {@code stdout.txt} beside it. */
final class PrintedText {
  static final String FILE_NAME = "stdout.txt";

  private final Path file;
  private final ByteBuffer bytes;

  private PrintedText(Path file, ByteBuffer bytes) {
    this.file = file;
    this.bytes = bytes;
  }

  static Optional<PrintedText> in(Path folder) {
    Path file = folder.resolve(FILE_NAME);
    try {
      return Files.exists(file)
          ? Optional.of(new PrintedText(file, ByteBuffer.wrap(Files.readAllBytes(file))))
          : Optional.empty();
    } catch (IOException e) {
      throw FileErrors.cannotRead(file, e);
    }
  }

  /** The first line that differs, however the lines end. */
  Optional<String> difference(String printed) {
    List<String> expected = UTF_8.decode(bytes.duplicate()).toString().lines().toList();
    List<String> actual = printed.lines().toList();
    return IntStream.range(0, Math.max(expected.size(), actual.size()))
        .filter(i -> !line(expected, i).equals(line(actual, i)))
        .mapToObj(
            i ->
                "%s:%s: expected %s, but got %s"
                    .formatted(file, i + 1, line(expected, i), line(actual, i)))
        .findFirst();
  }

  /** The same, or else the first byte that differs. */
  Optional<String> difference(Transcript program) {
    int at = bytes.mismatch(program.stdout());
    return at < 0
        ? Optional.empty()
        : difference(program.output())
            .or(
                () ->
                    Optional.of(
                        file + ": differs at byte " + at + ", in a line's ending or its encoding"));
  }

  private static String line(List<String> lines, int index) {
    return index < lines.size() ? "'" + lines.get(index) + "'" : "the end";
  }
}
