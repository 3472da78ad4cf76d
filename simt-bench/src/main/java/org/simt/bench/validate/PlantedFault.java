package org.simt.bench.validate;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.simt.bench.io.FileErrors;
import org.simt.bench.io.yaml.YamlValue;
import org.simt.diagnostic.Finding;

/**
 * The bug that a workload says it has.
 *
 * @param places the {@code file:line} of each {@code // BUG} comment in the workload's sources
 */
record PlantedFault(String kind, List<String> places) {
  private static final String NONE = "none";

  /** Reads a {@code fault} key; {@code none} marks a correct kernel. */
  static Optional<PlantedFault> read(YamlValue key, Path folder) {
    List<String> kinds = new ArrayList<>(List.of(NONE));
    Arrays.stream(Finding.Kind.values()).map(Finding.Kind::label).forEach(kinds::add);
    String kind = key.oneOf("fault", kinds);
    return kind.equals(NONE)
        ? Optional.empty()
        : Optional.of(new PlantedFault(kind, marks(folder)));
  }

  /** Whether this is the bug. A race has two places, so the marked one may be in the message. */
  boolean isReportedBy(Finding finding) {
    return finding.kind().label().equals(kind)
        && (places.isEmpty() || places.stream().anyMatch(place -> names(finding, place)));
  }

  @Override
  public String toString() {
    return places.isEmpty() ? kind : kind + " at " + String.join(" or ", places);
  }

  private static boolean names(Finding finding, String place) {
    String text =
        finding.kind() == Finding.Kind.RACE || finding.kind() == Finding.Kind.BARRIER_DIVERGENCE
            ? finding.toString()
            : finding.location().toString();
    return Pattern.compile("(?<![\\w.-])" + Pattern.quote(place) + "(?!\\d)").matcher(text).find();
  }

  private static List<String> marks(Path folder) {
    List<String> places = new ArrayList<>();
    try (DirectoryStream<Path> sources =
        Files.newDirectoryStream(folder, "*.{cu,cuh,cl,ptx,java}")) {
      for (Path source : sources) {
        List<String> lines = Files.readAllLines(source, ISO_8859_1);
        for (int i = 0; i < lines.size(); i++) {
          if (lines.get(i).contains("// BUG")) {
            places.add(source.getFileName() + ":" + (i + 1));
          }
        }
      }
    } catch (IOException e) {
      throw FileErrors.cannotRead(folder, e);
    }
    return places.stream().sorted().toList();
  }
}
