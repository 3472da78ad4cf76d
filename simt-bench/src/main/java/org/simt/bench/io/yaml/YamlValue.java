package org.simt.bench.io.yaml;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.simt.bench.io.text.Names;
import org.simt.diagnostic.InvalidInputException;

/**
 * A scalar, list or mapping of a YAML file, with its place. A scalar keeps its text and takes the
 * type that its reader asks for, so a buffer may be called {@code y} or {@code on}.
 */
public final class YamlValue {
  /** One key of a mapping and its value. */
  public record Entry(YamlValue key, YamlValue value) {
    /** The key's text. */
    public String name() {
      return key.text();
    }
  }

  private static final int MAX_QUOTED_CHARACTERS = 60;

  private final Place place;
  private final String name;
  private final @Nullable String text;
  private final @Nullable List<YamlValue> items;
  private final @Nullable Map<String, Entry> entries;

  private YamlValue(
      Place place,
      String name,
      @Nullable String text,
      @Nullable List<YamlValue> items,
      @Nullable Map<String, Entry> entries) {
    this.place = place;
    this.name = name;
    this.text = text;
    this.items = items;
    this.entries = entries;
  }

  /** A scalar that messages call {@code name}; null text is a key with nothing after it. */
  static YamlValue scalar(Place place, String name, @Nullable String text) {
    return new YamlValue(place, name, text, null, null);
  }

  static YamlValue list(Place place, String name, List<YamlValue> items) {
    return new YamlValue(place, name, null, items, null);
  }

  static YamlValue mapping(Place place, String name, Map<String, Entry> entries) {
    return new YamlValue(place, name, null, null, entries);
  }

  /** Where the value starts. */
  public Place place() {
    return place;
  }

  /** An error at this value. */
  public InvalidInputException error(String cause) {
    return place.error(cause);
  }

  /** Runs {@code step}, giving any complaint of its own this value's place. */
  public <T> T explain(Supplier<T> step) {
    return place.explain(step);
  }

  /** Whether this is a list. */
  public boolean isList() {
    return items != null;
  }

  /** Whether this is a mapping. */
  public boolean isMapping() {
    return entries != null;
  }

  /** Whether nothing was written here. */
  public boolean isEmpty() {
    return text == null && items == null && entries == null;
  }

  /** Whether this is a scalar that spells a number. */
  public boolean isNumber() {
    return text != null && NumberSyntax.parse(text).isPresent();
  }

  /** A scalar's text. */
  public String text() {
    if (text == null) {
      throw expected("text");
    }
    return text;
  }

  /** The one of {@code names} that this scalar spells, in any case. */
  public String oneOf(String kind, Collection<String> names) {
    for (String known : names) {
      if (known.equalsIgnoreCase(text())) {
        return known;
      }
    }
    throw unknown(kind, names);
  }

  /** The error for a scalar that is none of {@code names}; it suggests the nearest. */
  public InvalidInputException unknown(String kind, Collection<String> names) {
    return error(Names.unknown(kind, shortened(text()), names));
  }

  /** A {@link BigInteger}, or a {@link Double} if written with a point or an exponent. */
  public Number number() {
    if (text == null) {
      throw expected("a number");
    }
    if (NumberSyntax.isAmbiguousOctal(text)) {
      throw error(
          shortened(text)
              + " is octal to some YAML readers and decimal to others; drop the leading zero");
    }
    return NumberSyntax.parse(text).orElseThrow(() -> expected("a number"));
  }

  /** A whole number of any size; {@code 1e6} and {@code 4.0} count. */
  public BigInteger whole() {
    Number number = number();
    if (number instanceof BigInteger whole) {
      return whole;
    }
    double real = number.doubleValue();
    if (!Double.isFinite(real) || real != Math.rint(real)) {
      throw expected("a whole number");
    }
    return new BigDecimal(real).toBigInteger();
  }

  /** A whole number from {@code min} to {@code max}. */
  public long whole(long min, long max) {
    BigInteger whole = whole();
    if (whole.bitLength() >= Long.SIZE || whole.longValue() < min || whole.longValue() > max) {
      throw expected("from " + min + " to " + max);
    }
    return whole.longValue();
  }

  /** A whole number from {@code min} to the largest {@code int}. */
  public int intAtLeast(int min) {
    return (int) whole(min, Integer.MAX_VALUE);
  }

  /** {@code true}, {@code yes} or {@code on}, or their opposites. */
  public boolean flag() {
    return switch (text == null ? "" : text.toLowerCase(Locale.ROOT)) {
      case "true", "yes", "on" -> true;
      case "false", "no", "off" -> false;
      default -> throw expected("true or false");
    };
  }

  /** A path, relative to {@code folder} unless it is absolute. */
  public Path path(Path folder) {
    try {
      return folder.resolve(text());
    } catch (InvalidPathException e) {
      throw error(name + " is not a path: " + e.getReason());
    }
  }

  /** A list's items. A lone value counts as a list of one, and nothing as an empty list. */
  public List<YamlValue> items() {
    if (items != null) {
      return items;
    }
    return isEmpty() ? List.of() : List.of(this);
  }

  /** A list of at least one item. */
  public List<YamlValue> someItems() {
    if (items().isEmpty()) {
      throw error(name + " is empty; give at least one");
    }
    return items();
  }

  /** The entries of a mapping whose keys the user chooses, in order. Nothing counts as none. */
  public Collection<Entry> entries() {
    if (entries == null && !isEmpty()) {
      throw expected("a mapping of keys to values");
    }
    return entries == null ? List.of() : entries.values();
  }

  /** A mapping that may have only the given keys. */
  public YamlFields fields(String... keys) {
    return new YamlFields(this, name, List.of(keys));
  }

  /** The error for a value that is not what its key takes. */
  public InvalidInputException expected(String what) {
    String found =
        text != null
            ? "'" + shortened(text) + "'"
            : isList() ? "a list" : isMapping() ? "a mapping" : "empty";
    return error(name + " must be " + what + ", but is " + found);
  }

  private static String shortened(String text) {
    String line = text.replace('\n', ' ');
    return line.length() <= MAX_QUOTED_CHARACTERS
        ? line
        : line.substring(0, MAX_QUOTED_CHARACTERS) + "...";
  }
}
