package org.simt.bench.validate;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import org.simt.bench.io.text.Numbers;
import org.simt.bench.io.yaml.YamlFields;
import org.simt.bench.io.yaml.YamlReader;
import org.simt.bench.io.yaml.YamlValue;

/** The errors that a folder of workloads may have, so that a build fails when the model worsens. */
final class ErrorLimits {
  static final ErrorLimits NONE = new ErrorLimits(List.of());

  private static final String MISRANKED = "misranked";

  private record Limit(
      String folder,
      String what,
      YamlValue most,
      Function<FolderAccuracy, Optional<Double>> actual) {}

  private final List<Limit> limits;

  private ErrorLimits(List<Limit> limits) {
    limits.forEach(limit -> limit.most().number());
    this.limits = limits;
  }

  /** Reads a limits file, which must say something about at least one of {@code folders}. */
  static ErrorLimits read(Path file, Collection<String> folders) {
    List<String> keys = new ArrayList<>(Measure.keys());
    keys.add(MISRANKED);
    List<Limit> limits = new ArrayList<>();
    YamlValue root = YamlReader.read(file);
    for (YamlValue.Entry folder : root.entries()) {
      if (YamlFields.checkFormatVersion(folder)) {
        continue;
      }
      YamlFields fields = folder.value().fields(keys.toArray(String[]::new));
      for (Measure measure : Measure.values()) {
        fields
            .optional(measure.key())
            .ifPresent(value -> add(limits, folder.name(), measure, value));
      }
      fields
          .optional(MISRANKED)
          .ifPresent(
              most ->
                  limits.add(
                      new Limit(
                          folder.name(),
                          "the count of misranked pairs",
                          most,
                          ErrorLimits::misranked)));
    }
    if (limits.stream().noneMatch(limit -> folders.contains(limit.folder()))) {
      throw root.error("no limit here is for the folders given: " + String.join(", ", folders));
    }
    return new ErrorLimits(limits);
  }

  /** A sentence for each limit that is passed, or whose quantity was not measured. */
  List<String> breaches(List<FolderAccuracy> folders) {
    List<String> breaches = new ArrayList<>();
    for (FolderAccuracy folder : folders) {
      for (Limit limit : limits) {
        if (!limit.folder().equals(folder.name())) {
          continue;
        }
        String subject = limit.most().place() + ": in " + folder.name() + ", " + limit.what();
        Optional<Double> actual = limit.actual().apply(folder);
        if (actual.isEmpty()) {
          breaches.add(subject + " has a limit but was not measured");
        } else if (!(actual.get() <= limit.most().number().doubleValue())) {
          breaches.add(
              subject
                  + " is "
                  + Numbers.brief(actual.get())
                  + ", over its limit of "
                  + limit.most().text());
        }
      }
    }
    return breaches;
  }

  private static void add(List<Limit> limits, String folder, Measure measure, YamlValue value) {
    if (!value.isMapping()) {
      limits.add(limit(folder, measure, "mean", value, FolderAccuracy.Errors::mean));
      return;
    }
    YamlFields fields = value.fields("mean", "worst");
    fields
        .optional("mean")
        .ifPresent(
            most -> limits.add(limit(folder, measure, "mean", most, FolderAccuracy.Errors::mean)));
    fields
        .optional("worst")
        .ifPresent(
            most ->
                limits.add(limit(folder, measure, "worst", most, FolderAccuracy.Errors::worst)));
  }

  private static Limit limit(
      String folder,
      Measure measure,
      String statistic,
      YamlValue most,
      ToDoubleFunction<FolderAccuracy.Errors> of) {
    String what = "the " + statistic + " error of " + measure.key();
    return new Limit(
        folder, what, most, accuracy -> accuracy.errors(measure).map(of::applyAsDouble));
  }

  private static Optional<Double> misranked(FolderAccuracy folder) {
    return folder.rankings().isEmpty()
        ? Optional.empty()
        : Optional.of((double) folder.misranked().size());
  }
}
