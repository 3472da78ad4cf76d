package org.simt.bench.workload.spec;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.simt.bench.io.Snapshot;
import org.simt.bench.io.text.Names;
import org.simt.bench.io.text.Numbers;
import org.simt.bench.io.yaml.Place;
import org.simt.bench.io.yaml.YamlFields;
import org.simt.bench.io.yaml.YamlReader;
import org.simt.bench.io.yaml.YamlValue;
import org.simt.config.GpuConfig;
import org.simt.diagnostic.InvalidInputException;

/** Reads a GPU: a preset's name, or a file that extends a preset or another file. */
public final class GpuReader {
  private static final int MAX_CHAIN = 16;
  private static final int MAX_KEYS = 1000;

  private final ClassLoader plugins;
  private final Snapshot snapshot;

  /** A reader of GPUs whose policies may come from {@code plugins}. */
  public GpuReader(ClassLoader plugins, Snapshot snapshot) {
    this.snapshot = snapshot;
    this.plugins = plugins;
  }

  /** The preset with this name, or else the GPU in the file with this name in {@code folder}. */
  public GpuConfig read(String presetOrFile, Path folder) {
    return read(presetOrFile, folder, 0);
  }

  /** The GPU in a file. */
  public GpuConfig read(Path file) {
    return read(file, 0);
  }

  /** A parameter's value as the library spells it. A list is its items with commas between. */
  public static String text(YamlValue value) {
    if (value.isList()) {
      return value.items().stream().map(GpuReader::text).collect(Collectors.joining(","));
    }
    if (value.isEmpty() || value.isMapping()) {
      throw value.expected("a parameter's value");
    }
    return value.isNumber() ? Numbers.exact(value.number()) : value.text();
  }

  private GpuConfig read(String presetOrFile, Path folder, int chain) {
    String preset = presetOrFile.toLowerCase(Locale.ROOT);
    if (GpuConfig.presetNames().contains(preset)) {
      return GpuConfig.preset(preset).withPlugins(plugins);
    }
    if (presetOrFile.indexOf('\0') < 0) {
      Path file = folder.resolve(presetOrFile);
      if (snapshot.has(file) || preset.endsWith(".yaml") || preset.endsWith(".yml")) {
        return read(file, chain);
      }
    }
    throw new InvalidInputException(Names.unknown("GPU", presetOrFile, GpuConfig.presetNames()));
  }

  private GpuConfig read(Path file, int chain) {
    YamlValue root = YamlReader.read(file, snapshot);
    Map<String, YamlValue.Entry> entries = new LinkedHashMap<>();
    flatten("", root, entries);
    String name =
        take(entries, "name")
            .filter(value -> !value.isEmpty())
            .map(YamlValue::text)
            .orElse(WorkloadSpec.nameOf(file));
    YamlValue base =
        take(entries, "extends")
            .orElseThrow(() -> root.error("a GPU file needs 'extends' and a preset, such as h100"));
    if (chain == MAX_CHAIN) {
      throw base.error(
          "'extends' goes round in a circle, or past the limit of " + MAX_CHAIN + " files");
    }
    GpuConfig parent = base.explain(() -> read(base.text(), file.resolveSibling(""), chain + 1));
    Map<String, String> changes = new LinkedHashMap<>();
    entries.forEach((key, entry) -> changes.put(key, text(entry.value())));
    try {
      return parent.with(changes).named(name);
    } catch (InvalidInputException e) {
      String cause = String.valueOf(e.getMessage());
      throw culprit(parent, entries, cause).orElse(root.place()).error(cause);
    }
  }

  /** Nested mappings spell the same keys as dots do. */
  private static void flatten(String prefix, YamlValue mapping, Map<String, YamlValue.Entry> into) {
    for (YamlValue.Entry entry : mapping.entries()) {
      String key = prefix + entry.name();
      if (into.size() > MAX_KEYS) {
        throw entry.key().error("past the limit of " + MAX_KEYS + " keys in a GPU file");
      } else if (entry.value().isMapping()) {
        flatten(key + ".", entry.value(), into);
      } else if (into.keySet().stream().anyMatch(key::equalsIgnoreCase)) {
        throw entry.key().error("the key '" + key + "' is given twice; keep one");
      } else if (!YamlFields.checkFormatVersion(entry)) {
        into.put(key, entry);
      }
    }
  }

  private static Optional<YamlValue> take(Map<String, YamlValue.Entry> entries, String key) {
    return entries.keySet().stream()
        .filter(key::equalsIgnoreCase)
        .findFirst()
        .map(entries::remove)
        .map(YamlValue.Entry::value);
  }

  /**
   * Parameters are checked together, so the line to blame is the first that completes the error.
   */
  private static Optional<Place> culprit(
      GpuConfig parent, Map<String, YamlValue.Entry> entries, String cause) {
    Map<String, String> changes = new LinkedHashMap<>();
    for (Map.Entry<String, YamlValue.Entry> entry : entries.entrySet()) {
      changes.put(entry.getKey(), text(entry.getValue().value()));
      try {
        parent.with(changes);
      } catch (InvalidInputException e) {
        if (cause.equals(e.getMessage())) {
          return Optional.of(entry.getValue().key().place());
        }
      }
    }
    return Optional.empty();
  }
}
