package org.simt.bench.workload.spec;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.simt.DeviceBytes;
import org.simt.TensorMap;
import org.simt.bench.io.yaml.Place;
import org.simt.bench.io.yaml.YamlFields;
import org.simt.bench.io.yaml.YamlValue;
import org.simt.bench.workload.data.ElementType;

/** An entry of {@code tensorMaps}. Whether its numbers go together is for the driver to say. */
public final class TensorMapSpec implements ViewSpec {
  private final String name;
  private final Place place;
  private final BufferPart part;
  private final TensorMap.Type type;
  private final long[] size;
  private final Optional<long[]> strideBytes;
  private final Optional<int[]> elementStrides;
  private final int interleaveBytes;
  private final int swizzleBytes;
  private final int l2PromotionBytes;
  private final boolean fillsWithNan;
  private final Function<TensorMap.Builder, TensorMap> box;

  TensorMapSpec(YamlValue.Entry entry, Map<String, BufferSpec> buffers) {
    YamlFields fields =
        entry
            .value()
            .fields(
                "buffer",
                "size",
                "box",
                "im2col",
                "strideBytes",
                "offsetBytes",
                "type",
                "elementStrides",
                "swizzleBytes",
                "interleaveBytes",
                "l2PromotionBytes",
                "outside");
    name = entry.name();
    place = entry.value().place();
    part = BufferPart.read(fields, buffers);
    type = type(fields.optional("type").map(TensorMapSpec::typeName).orElse(part.type() + ""));
    size = longs(fields.required("size"));
    strideBytes = fields.optional("strideBytes").map(TensorMapSpec::longs);
    elementStrides = fields.optional("elementStrides").map(TensorMapSpec::ints);
    interleaveBytes = bytes(fields, "interleaveBytes");
    swizzleBytes = bytes(fields, "swizzleBytes");
    l2PromotionBytes = bytes(fields, "l2PromotionBytes");
    fillsWithNan =
        fields
            .optional("outside")
            .filter(fill -> fill.oneOf("fill", List.of("zero", "nan")).equals("nan"))
            .isPresent();
    box = box(fields);
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public String buffer() {
    return part.buffer();
  }

  @Override
  public Place place() {
    return place;
  }

  /** The map of its buffer's memory. */
  public TensorMap encode(DeviceBytes memory) {
    TensorMap.Builder map =
        TensorMap.of(part.in(memory), size)
            .type(type)
            .interleaveBytes(interleaveBytes)
            .swizzleBytes(swizzleBytes)
            .l2PromotionBytes(l2PromotionBytes)
            .fillsWithNan(fillsWithNan);
    strideBytes.ifPresent(map::strideBytes);
    elementStrides.ifPresent(map::elementStrides);
    return box.apply(map);
  }

  private Function<TensorMap.Builder, TensorMap> box(YamlFields fields) {
    if (fields.has("box") == fields.has("im2col")) {
      throw place.error("the tensor map '" + name + "' needs either 'box' or 'im2col'");
    }
    if (fields.has("box")) {
      int[] spans = ints(fields.required("box"));
      return map -> map.tiled(spans);
    }
    YamlFields column = fields.fields("im2col", "lowerCorner", "upperCorner", "channels", "pixels");
    int[] zeros = new int[Math.max(0, size.length - 2)];
    int[] lower = column.optional("lowerCorner").map(TensorMapSpec::ints).orElse(zeros);
    int[] upper = column.optional("upperCorner").map(TensorMapSpec::ints).orElse(zeros);
    int channels = column.required("channels").intAtLeast(1);
    int pixels = column.required("pixels").intAtLeast(1);
    return map -> map.im2col(lower, upper, channels, pixels);
  }

  private static String typeName(YamlValue value) {
    List<String> names = new ArrayList<>(ElementType.names());
    names.add("tf32");
    return value.oneOf("type", names);
  }

  /** The hardware's narrow integers have no sign. */
  private static TensorMap.Type type(String name) {
    return switch (name) {
      case "s8" -> TensorMap.Type.U8;
      case "s16" -> TensorMap.Type.U16;
      default -> TensorMap.Type.valueOf(name.toUpperCase(Locale.ROOT));
    };
  }

  private static int bytes(YamlFields fields, String key) {
    return fields.optional(key).map(value -> value.intAtLeast(0)).orElse(0);
  }

  private static long[] longs(YamlValue list) {
    return list.items().stream().mapToLong(item -> item.whole(0, Long.MAX_VALUE)).toArray();
  }

  private static int[] ints(YamlValue list) {
    return list.items().stream().mapToInt(item -> item.intAtLeast(Integer.MIN_VALUE)).toArray();
  }
}
