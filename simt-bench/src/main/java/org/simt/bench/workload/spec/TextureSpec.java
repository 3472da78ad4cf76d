package org.simt.bench.workload.spec;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import org.simt.Texture;
import org.simt.bench.io.yaml.Place;
import org.simt.bench.io.yaml.YamlFields;
import org.simt.bench.io.yaml.YamlValue;

/** An entry of {@code textures}. Whether its settings go together is for the driver to say. */
public final class TextureSpec implements ViewSpec.OfTexels {
  private final String name;
  private final Place place;
  private final YamlFields fields;
  private final int handle;
  private final TexelsSpec texels;
  private final List<Consumer<Texture.Builder>> settings = new ArrayList<>();

  TextureSpec(YamlValue.Entry entry, Map<String, BufferSpec> buffers) {
    name = entry.name();
    place = entry.value().place();
    fields =
        entry
            .value()
            .fields(
                "buffer",
                "type",
                "offsetBytes",
                "size",
                "channels",
                "layout",
                "pitchBytes",
                "levels",
                "address",
                "border",
                "borderBits",
                "filter",
                "normalizedCoordinates",
                "read",
                "srgb",
                "seamless",
                "levelFilter",
                "levelBias",
                "levelRange",
                "maxAnisotropy",
                "trilinearOptimization",
                "handle");
    handle = TexelsSpec.handle(fields);
    texels = TexelsSpec.read(fields, buffers);
    if (fields.has("border") && fields.has("borderBits")) {
      throw place.error("a texture has 'border' or 'borderBits', not both");
    }
    take("address", TextureSpec::addresses, Texture.Builder::address);
    take(
        "border",
        list -> reals(list, 4, "four numbers"),
        (it, c) -> it.border(c[0], c[1], c[2], c[3]));
    take("borderBits", TextureSpec::borderBits, (it, c) -> it.border(c[0], c[1], c[2], c[3]));
    take("filter", TextureSpec::filter, Texture.Builder::filter);
    take("normalizedCoordinates", YamlValue::flag, Texture.Builder::normalizedCoordinates);
    take(
        "read",
        read -> read.oneOf("read", List.of("element", "normalized")).equals("normalized"),
        Texture.Builder::normalizedRead);
    take("srgb", YamlValue::flag, Texture.Builder::srgb);
    take("seamless", YamlValue::flag, Texture.Builder::seamless);
    take("levelFilter", TextureSpec::filter, Texture.Builder::levelFilter);
    take("levelBias", bias -> bias.number().floatValue(), Texture.Builder::levelBias);
    take(
        "levelRange",
        list -> reals(list, 2, "two numbers, [least, most]"),
        (it, ends) -> it.levelRange(ends[0], ends[1]));
    take("maxAnisotropy", ratio -> ratio.intAtLeast(0), Texture.Builder::maxAnisotropy);
    take("trilinearOptimization", YamlValue::flag, Texture.Builder::trilinearOptimization);
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public Place place() {
    return place;
  }

  @Override
  public int handle() {
    return handle;
  }

  @Override
  public TexelsSpec texels() {
    return texels;
  }

  /** The texture that samples some texels as the entry says. */
  public Texture create(Texture.Builder ofTexels) {
    settings.forEach(setting -> setting.accept(ofTexels));
    return ofTexels.create();
  }

  private <T> void take(
      String key, Function<YamlValue, T> read, BiConsumer<Texture.Builder, T> set) {
    fields.optional(key).map(read).ifPresent(value -> settings.add(it -> set.accept(it, value)));
  }

  private static Texture.Address[] addresses(YamlValue list) {
    if (list.items().isEmpty() || list.items().size() > 3) {
      throw list.expected("one to three modes");
    }
    return list.items().stream()
        .map(mode -> TexelsSpec.constant(mode, "address mode", Texture.Address.values()))
        .toArray(Texture.Address[]::new);
  }

  private static Texture.Filter filter(YamlValue value) {
    return TexelsSpec.constant(value, "filter", Texture.Filter.values());
  }

  private static Float[] borderBits(YamlValue list) {
    if (list.items().size() != 4) {
      throw list.expected("four whole numbers");
    }
    return list.items().stream()
        .map(item -> Float.intBitsToFloat((int) item.whole(Integer.MIN_VALUE, 0xffff_ffffL)))
        .toArray(Float[]::new);
  }

  private static Float[] reals(YamlValue list, int count, String form) {
    if (list.items().size() != count) {
      throw list.expected(form);
    }
    return list.items().stream().map(item -> item.number().floatValue()).toArray(Float[]::new);
  }
}
