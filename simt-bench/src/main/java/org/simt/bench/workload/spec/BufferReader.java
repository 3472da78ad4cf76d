package org.simt.bench.workload.spec;

import java.math.BigInteger;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.simt.bench.io.Snapshot;
import org.simt.bench.io.text.Numbers;
import org.simt.bench.io.yaml.YamlFields;
import org.simt.bench.io.yaml.YamlValue;
import org.simt.bench.workload.data.ElementType;
import org.simt.bench.workload.data.FileFill;
import org.simt.bench.workload.data.Fill;

/** Reads the type, count and fill of a buffer. */
public final class BufferReader {
  /** The most elements in one buffer. */
  public static final long MAX_COUNT = 1L << 40;

  private BufferReader() {}

  static BufferSpec read(String name, YamlValue value, Path folder, Snapshot snapshot) {
    if (name.isEmpty() || name.chars().anyMatch(c -> c == '/' || c == '\\' || c < ' ')) {
      throw value.error("'" + name + "' cannot name a buffer, because it could not name a file");
    }
    YamlFields fields =
        value.fields(
            "type",
            "count",
            "constant",
            "iota",
            "values",
            "uniform",
            "seed",
            "file",
            "raw",
            "address");
    List<String> fills =
        Stream.of("constant", "iota", "values", "uniform", "file").filter(fields::has).toList();
    if (fills.size() > 1) {
      throw value.error(
          "'" + name + "' has the fills " + String.join(" and ", fills) + "; keep one");
    }
    if (fields.has("seed") && !fields.has("uniform")) {
      throw fields.required("seed").error("'seed' goes with 'uniform', which '" + name + "' lacks");
    }
    if (fields.has("raw") && !fields.has("file")) {
      throw fields.required("raw").error("'raw' goes with 'file', which '" + name + "' lacks");
    }
    long address = fields.optional("address").map(at -> at.whole(1, Long.MAX_VALUE)).orElse(0L);
    if (fields.has("file")) {
      FileFill file = file(fields, folder, snapshot);
      return new BufferSpec(name, file.type(), file.count(), file, address, value.place());
    }
    ElementType type = type(fields.required("type"));
    long count = fields.required("count").whole(0, MAX_COUNT);
    Fill fill = fills.isEmpty() ? new Fill.Zeros() : formula(fills.get(0), fields, type);
    return new BufferSpec(name, type, count, fill, address, value.place());
  }

  /** A number's bits in a type. An integer type takes its width, either signed or unsigned. */
  static long bits(ElementType type, YamlValue value) {
    if (type.isReal()) {
      return type.round(value.number().doubleValue());
    }
    BigInteger whole = value.whole();
    if (!type.holds(whole)) {
      throw value.expected("a number that fits in " + type);
    }
    return whole.longValue();
  }

  private static ElementType type(YamlValue value) {
    return ElementType.named(value.oneOf("type", ElementType.names()));
  }

  private static FileFill file(YamlFields fields, Path folder, Snapshot snapshot) {
    YamlValue name = fields.required("file");
    Path path = name.path(folder);
    ElementType type = fields.optional("type").map(BufferReader::type).orElse(null);
    boolean raw = fields.flag("raw");
    FileFill file = name.explain(() -> new FileFill(snapshot, path, type, raw));
    Optional<YamlValue> count = fields.optional("count");
    if (count.isPresent() && count.get().whole(0, MAX_COUNT) != file.count()) {
      String held = Numbers.count(file.count(), "element");
      throw count
          .get()
          .error("'count' is " + count.get().text() + ", but " + path + " holds " + held);
    }
    return file;
  }

  private static Fill formula(String key, YamlFields fields, ElementType type) {
    YamlValue value = fields.required(key);
    return switch (key) {
      case "constant" -> new Fill.Pattern(bits(type, value));
      case "values" ->
          new Fill.Pattern(
              value.someItems().stream().mapToLong(item -> bits(type, item)).toArray());
      case "iota" -> iota(type, pair(value, "[start, step]"));
      default -> uniform(type, value, bits(ElementType.U64, fields.required("seed")));
    };
  }

  private static Fill iota(ElementType type, List<YamlValue> pair) {
    return type.isReal()
        ? new Fill.RealIota(pair.get(0).number().doubleValue(), pair.get(1).number().doubleValue())
        : new Fill.WholeIota(pair.get(0).whole().longValue(), pair.get(1).whole().longValue());
  }

  private static Fill uniform(ElementType type, YamlValue range, long seed) {
    List<YamlValue> pair = pair(range, "[low, high]");
    if (type.isReal()) {
      double low = pair.get(0).number().doubleValue();
      double span = pair.get(1).number().doubleValue() - low;
      if (!Double.isFinite(span) || span < 0) {
        throw range.error("'uniform' needs a finite range, with its low end first");
      }
      return new Fill.RealUniform(low, span, seed);
    }
    BigInteger low = pair.get(0).whole();
    BigInteger span = pair.get(1).whole().subtract(low);
    if (span.signum() <= 0 || !ElementType.U64.holds(span.subtract(BigInteger.ONE))) {
      throw range.error("'uniform' needs from 1 to 2^64 integers in [low, high); high is left out");
    }
    return new Fill.WholeUniform(low.longValue(), span.longValue(), seed);
  }

  private static List<YamlValue> pair(YamlValue value, String form) {
    if (value.items().size() != 2) {
      throw value.expected("two numbers, " + form);
    }
    return value.items();
  }
}
