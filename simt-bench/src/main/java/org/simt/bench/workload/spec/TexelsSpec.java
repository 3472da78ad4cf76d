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
    String buffer,
    Texels.Type type,
    int channels,
    Layout layout,
    List<Integer> size,
    int levels,
    OptionalLong pitchBytes) {

  /** The values of {@code layout}, each with how many numbers its {@code size} has. */
  public enum Layout {
    LINEAR("linear", 1, 1, "[width]"),
    PITCH("pitch", 2, 2, "[width, height]"),
    ARRAY("array", 1, 3, "one to three numbers"),
    LAYERED("layered", 2, 3, "[width, layers] or [width, height, layers]"),
    CUBEMAP("cubemap", 2, 2, "[width, width]"),
    LAYERED_CUBEMAP("layeredCubemap", 3, 3, "[width, width, cubes]");

    private final String key;
    private final int leastSizes;
    private final int mostSizes;
    private final String sizes;

    Layout(String key, int leastSizes, int mostSizes, String sizes) {
      this.key = key;
      this.leastSizes = leastSizes;
      this.mostSizes = mostSizes;
      this.sizes = sizes;
    }

    @Override
    public String toString() {
      return key;
    }
  }

  static TexelsSpec read(YamlFields fields, Map<String, BufferSpec> buffers) {
    YamlValue name = fields.required("buffer");
    BufferSpec buffer = buffers.get(name.text());
    if (buffer == null) {
      throw name.unknown("buffer", buffers.keySet());
    }
    Layout layout = fields.optional("layout").map(TexelsSpec::layout).orElse(Layout.ARRAY);
    YamlValue size = fields.required("size");
    if (size.items().size() < layout.leastSizes || size.items().size() > layout.mostSizes) {
      throw size.error("with the layout '" + layout + "', 'size' is " + layout.sizes);
    }
    if (fields.has("pitchBytes") && layout != Layout.PITCH) {
      throw fields.required("pitchBytes").error("'pitchBytes' goes with `layout: pitch`");
    }
    return new TexelsSpec(
        buffer.name(),
        type(buffer, name),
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
        Texels.of(memory, size.stream().mapToInt(Integer::intValue).toArray())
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

  private static Layout layout(YamlValue value) {
    List<String> keys = Arrays.stream(Layout.values()).map(Layout::toString).toList();
    return Layout.values()[keys.indexOf(value.oneOf("layout", keys))];
  }

  private static Texels.Type type(BufferSpec buffer, YamlValue name) {
    ElementType type = buffer.type();
    if (type.bytes() > Integer.BYTES || type == ElementType.BF16) {
      throw name.error(
          "'%s' holds %s, and a texel's channels are integers of up to 32 bits, f16 or f32"
              .formatted(buffer.name(), type));
    }
    return Texels.Type.valueOf(type.toString().toUpperCase(Locale.ROOT));
  }
}
