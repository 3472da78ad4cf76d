package org.simt.bench.workload.spec;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalLong;
import org.simt.DeviceBytes;
import org.simt.Texels;
import org.simt.bench.io.yaml.YamlFields;
import org.simt.bench.io.yaml.YamlValue;
import org.simt.bench.workload.data.ElementType;

/** How a texture or a surface takes its buffer's elements as texels. */
public record TexelsSpec(
    BufferPart part,
    Texels.Type type,
    int channels,
    Layout layout,
    List<Integer> size,
    int levels,
    OptionalLong pitchBytes) {

  /** The values of {@code layout}, each with how many numbers its {@code size} has. */
  public enum Layout {
    LINEAR(1, 1, "[width]"),
    PITCH(2, 2, "[width, height]"),
    ARRAY(1, 3, "one to three numbers"),
    LAYERED(2, 3, "[width, layers] or [width, height, layers]"),
    CUBEMAP(2, 2, "[width, width]"),
    LAYERED_CUBEMAP(3, 3, "[width, width, cubes]");

    private final int leastSizes;
    private final int mostSizes;
    private final String sizes;

    Layout(int leastSizes, int mostSizes, String sizes) {
      this.leastSizes = leastSizes;
      this.mostSizes = mostSizes;
      this.sizes = sizes;
    }
  }

  static TexelsSpec read(YamlFields fields, Map<String, BufferSpec> buffers) {
    BufferPart part = BufferPart.read(fields, buffers);
    Layout layout =
        fields
            .optional("layout")
            .map(it -> constant(it, "layout", Layout.values()))
            .orElse(Layout.ARRAY);
    YamlValue size = fields.required("size");
    if (size.items().size() < layout.leastSizes || size.items().size() > layout.mostSizes) {
      throw size.error("with the layout '" + word(layout) + "', 'size' is " + layout.sizes);
    }
    if (fields.has("pitchBytes") && layout != Layout.PITCH) {
      throw fields.required("pitchBytes").error("'pitchBytes' goes with `layout: pitch`");
    }
    if (fields.has("offsetBytes") && layout != Layout.PITCH && layout != Layout.LINEAR) {
      throw fields
          .required("offsetBytes")
          .error("'offsetBytes' goes with the layout linear or pitch");
    }
    return new TexelsSpec(
        part,
        fields
            .optional("type")
            .map(TexelsSpec::type)
            .orElseGet(() -> ownType(part, fields.required("buffer"))),
        fields.optional("channels").map(count -> count.intAtLeast(1)).orElse(1),
        layout,
        size.items().stream().map(texels -> texels.intAtLeast(1)).toList(),
        fields.optional("levels").map(count -> count.intAtLeast(1)).orElse(1),
        fields.optional("pitchBytes").stream()
            .mapToLong(bytes -> bytes.whole(1, Long.MAX_VALUE))
            .findAny());
  }

  /** Whether kernels see a CUDA array, and not the buffer itself. */
  public boolean isCudaArray() {
    return layout != Layout.LINEAR && layout != Layout.PITCH;
  }

  /** The texels in its buffer's memory. */
  public Texels in(DeviceBytes memory) {
    Texels texels =
        Texels.of(part.in(memory), size.stream().mapToInt(Integer::intValue).toArray())
            .type(type)
            .channels(channels)
            .levels(levels);
    return switch (layout) {
      case LINEAR, ARRAY -> texels;
      case PITCH -> pitchBytes.isPresent() ? texels.pitchBytes(pitchBytes.getAsLong()) : texels;
      case LAYERED -> texels.layered();
      case CUBEMAP -> texels.cubemap();
      case LAYERED_CUBEMAP -> texels.cubemap().layered();
    };
  }

  static int handle(YamlFields fields) {
    return fields
        .optional("handle")
        .map(it -> (int) it.whole(1, ViewSpec.OfTexels.MOST_HANDLES))
        .orElse(0);
  }

  /** Reads the {@linkplain #word name} of a constant. */
  static <E extends Enum<E>> E constant(YamlValue value, String kind, E[] all) {
    List<String> names = Arrays.stream(all).map(TexelsSpec::word).toList();
    return all[names.indexOf(value.oneOf(kind, names))];
  }

  /** How a workload spells a constant. */
  public static String word(Enum<?> constant) {
    return constant == Layout.LAYERED_CUBEMAP
        ? "layeredCubemap"
        : constant.name().toLowerCase(Locale.ROOT);
  }

  private static Texels.Type type(YamlValue value) {
    return constant(value, "type", Texels.Type.values());
  }

  private static Texels.Type ownType(BufferPart part, YamlValue name) {
    ElementType type = part.type();
    if (type.bytes() > Integer.BYTES || type == ElementType.BF16) {
      throw name.error(
          "'%s' holds %s, and a texel's channels are integers of up to 32 bits, f16 or f32; give its bits a 'type'"
              .formatted(part.buffer(), type));
    }
    return Texels.Type.valueOf(type.toString().toUpperCase(Locale.ROOT));
  }
}
