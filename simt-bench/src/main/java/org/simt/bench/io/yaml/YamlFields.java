package org.simt.bench.io.yaml;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A mapping with a fixed set of keys, in any case. Any other key is refused when it is made. */
public final class YamlFields {
  /** The key by which a file may state its format. */
  public static final String FORMAT_VERSION = "formatVersion";

  private final YamlValue mapping;
  private final String name;
  private final Map<String, YamlValue> values = new HashMap<>();

  YamlFields(YamlValue mapping, String name, List<String> keys) {
    this.mapping = mapping;
    this.name = name;
    // A newer file's unknown keys are explained by its version, so that is checked first.
    if (keys.contains(FORMAT_VERSION)) {
      mapping.entries().forEach(YamlFields::checkFormatVersion);
    }
    for (YamlValue.Entry entry : mapping.entries()) {
      String key = entry.key().oneOf("key", keys);
      if (values.put(key, entry.value()) != null) {
        throw entry.key().error("the key '" + key + "' is given twice; keep one");
      }
    }
  }

  /** Whether the entry is a {@code formatVersion}; a version other than 1 is refused. */
  public static boolean checkFormatVersion(YamlValue.Entry entry) {
    if (!entry.name().equalsIgnoreCase(FORMAT_VERSION)) {
      return false;
    }
    long version = entry.value().whole(1, Integer.MAX_VALUE);
    if (version != 1) {
      throw entry
          .value()
          .error("formatVersion " + version + " needs a newer simt; this one reads 1");
    }
    return true;
  }

  /** The value of a key that must be there. */
  public YamlValue required(String key) {
    YamlValue value = values.get(key);
    if (value == null) {
      throw mapping.error(name + " needs the key '" + key + "'");
    }
    return value;
  }

  /** The value of a key, unless it is absent or has nothing after it. */
  public Optional<YamlValue> optional(String key) {
    return Optional.ofNullable(values.get(key)).filter(value -> !value.isEmpty());
  }

  /** Whether the key is written, even with nothing after it. */
  public boolean has(String key) {
    return values.containsKey(key);
  }

  /** A true-or-false key; false when absent. */
  public boolean flag(String key) {
    return optional(key).map(YamlValue::flag).orElse(false);
  }

  /** The items of a list; none when it is absent. */
  public List<YamlValue> items(String key) {
    return optional(key).map(YamlValue::items).orElse(List.of());
  }

  /** A mapping that may have only the given keys; it has none when it is absent. */
  public YamlFields fields(String key, String... keys) {
    return optional(key).orElse(YamlValue.scalar(mapping.place(), key, null)).fields(keys);
  }

  /** The entries of a mapping; none when it is absent. */
  public List<YamlValue.Entry> entries(String key) {
    return optional(key).map(value -> List.copyOf(value.entries())).orElse(List.of());
  }
}
