package org.simt.bench.validate;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.simt.bench.io.yaml.YamlReader;
import org.simt.bench.io.yaml.YamlValue;

/**
 * Two variants of one computation, of which hardware runs one clearly faster. A ratio is the slower
 * one's cycles over the faster one's, each summed over its launches.
 */
record Ranking(String family, String faster, String slower, double recordedRatio, double ourRatio) {
  /** Lists a folder's families of variants. */
  private static final String FILE_NAME = "variants.yaml";

  /** Closer variants could swap places from one run on hardware to the next. */
  private static final double CLEAR_RATIO = 1.1;

  private record Variant(String name, double recordedCycles, double ourCycles) {}

  boolean agrees() {
    return ourRatio > 1;
  }

  /** Every clear pair among the folder's variants that were timed. */
  static List<Ranking> in(Path folder, List<LaunchComparison> launches) {
    Path file = folder.resolve(FILE_NAME);
    if (!Files.exists(file)) {
      return List.of();
    }
    List<Ranking> rankings = new ArrayList<>();
    for (YamlValue.Entry family : YamlReader.read(file).entries()) {
      List<Variant> variants =
          family.value().items().stream()
              .flatMap(name -> variant(name, folder, launches).stream())
              .toList();
      for (Variant faster : variants) {
        for (Variant slower : variants) {
          double recorded = slower.recordedCycles() / faster.recordedCycles();
          if (recorded > CLEAR_RATIO) {
            double ours = slower.ourCycles() / faster.ourCycles();
            rankings.add(new Ranking(family.name(), faster.name(), slower.name(), recorded, ours));
          }
        }
      }
    }
    return rankings;
  }

  private static Optional<Variant> variant(
      YamlValue name, Path folder, List<LaunchComparison> launches) {
    if (!Files.isDirectory(name.path(folder))) {
      throw name.error("there is no workload '" + name.text() + "' beside this file");
    }
    double recorded = 0;
    double ours = 0;
    for (LaunchComparison launch : launches) {
      if (launch.workload().equals(name.text()) && launch.error(Measure.CYCLES).isPresent()) {
        recorded += launch.recorded(Measure.CYCLES).orElseThrow();
        ours += launch.ours(Measure.CYCLES).orElseThrow();
      }
    }
    return recorded > 0 ? Optional.of(new Variant(name.text(), recorded, ours)) : Optional.empty();
  }
}
