package org.simt.bench.workload.capture;

import static org.simt.bench.workload.spec.TexelsSpec.word;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.simt.bench.exec.cuda.KernelLaunch;
import org.simt.bench.io.text.Numbers;
import org.simt.bench.workload.spec.TexelsSpec;
import org.simt.bench.workload.spec.ViewSpec;
import org.simt.diagnostic.InvalidInputException;
import org.simt.execute.texture.Geometry;
import org.simt.execute.texture.Image;
import org.simt.execute.texture.Sampler;
import org.simt.execute.texture.TexelLayout;
import org.simt.execute.texture.Texture;
import org.simt.execute.texture.TextureTable;
import org.simt.runtime.Region;
import org.simt.runtime.image.TexelArray;
import org.simt.runtime.image.Textures;

/**
 * The textures and surfaces of a launch, as entries of a workload. A handle is a small number that
 * could be anywhere, so a kernel that uses any object gets all that its GPU has, with their
 * handles.
 */
final class SavedTextures {
  /** An object, and the allocation of its texels. A surface has no sampler. */
  private record Saved(long handle, Image image, @Nullable Sampler sampler, Region home) {
    boolean inArray() {
      return image.layout().isTiled();
    }

    /** Equal for two objects that have the same texels. */
    List<Object> texels() {
      TexelLayout layout = image.layout();
      return List.of(
          image.address() + layout.offset(0, 0, 0, 0, 0),
          image.format(),
          layout.levels(),
          layout.layers());
    }
  }

  private final List<Saved> objects = new ArrayList<>();
  private final Map<List<Object>, String> arrayNames = new HashMap<>();
  private final Map<String, TexelArray> arrays = new LinkedHashMap<>();

  /** Leaves out the objects whose memory has been freed. */
  SavedTextures(KernelLaunch call, ReachableMemory memory) {
    TextureTable table = call.gpu().textures();
    boolean usesAny = call.shape().kernel().usesTextures();
    for (long handle = 1; usesAny && table.wasGiven(handle); handle++) {
      Texture texture = table.texture(handle);
      Image image = texture == null ? table.surface(handle) : texture.image();
      Region home = image == null ? null : call.driver().find(image.address());
      if (image != null && home != null) {
        add(new Saved(handle, image, texture == null ? null : texture.sampler(), home), memory);
      }
    }
    objects.stream().filter(each -> each.sampler == null).forEach(this::requireOneForm);
  }

  /** The CUDA arrays, by the names of their buffers. */
  Map<String, TexelArray> arrays() {
    return arrays;
  }

  /**
   * Returns the sections {@code textures} and {@code surfaces}, if they have entries.
   *
   * @param buffers the name of the buffer that starts at each address
   */
  Map<String, Map<String, Object>> sections(Map<Long, String> buffers) {
    Map<String, Map<String, Object>> sections = new LinkedHashMap<>();
    for (Saved object : objects) {
      Map<String, Object> entry = new LinkedHashMap<>();
      entry.put("handle", object.handle);
      entry.put(
          "buffer",
          object.inArray() ? arrayNames.get(object.texels()) : buffers.get(object.home.address()));
      if (entry.get("buffer") == null) {
        throw new InvalidInputException(
            "a texture reads " + object.home.name() + ", and a workload's read only buffers");
      }
      addTexels(object, entry);
      if (object.sampler != null) {
        addSampler(object.sampler, object.image, entry);
      }
      String kind = object.sampler == null ? "surface" : "texture";
      sections
          .computeIfAbsent(kind + "s", key -> new LinkedHashMap<>())
          .put(kind + object.handle, entry);
    }
    return sections;
  }

  private void add(Saved object, ReachableMemory memory) {
    long offset = object.image.address() - object.home.address();
    long bytes = object.image.layout().sizeBytes();
    if (object.handle > ViewSpec.OfTexels.MOST_HANDLES) {
      throw new InvalidInputException(
          "the program has made more than "
              + Numbers.count(ViewSpec.OfTexels.MOST_HANDLES)
              + " textures and surfaces; capture an earlier launch");
    } else if (offset + bytes > object.home.sizeBytes()) {
      throw new InvalidInputException(
          "the texture or surface %s reaches past the end of %s, which a workload's cannot"
              .formatted(object.handle, object.home.name()));
    } else if (!object.inArray()) {
      memory.follow(object.image.address());
    } else if (arrayNames.putIfAbsent(object.texels(), "array" + arrays.size()) == null) {
      arrays.put(
          "array" + arrays.size(),
          new TexelArray(
              object.home.part(offset, bytes), object.image.format(), object.image.layout()));
    }
    objects.add(object);
  }

  private void requireOneForm(Saved surface) {
    for (Saved other : objects) {
      if (other.home.address() == surface.home.address()
          && !other.texels().equals(surface.texels())) {
        throw new InvalidInputException(
            "the surface %s and the object %s see different levels, layers or formats of %s, and a workload's cannot"
                .formatted(surface.handle, other.handle, surface.home.name()));
      }
    }
  }

  private static void addTexels(Saved object, Map<String, Object> entry) {
    TexelLayout layout = object.image.layout();
    TexelLayout.Level first = layout.level(0);
    Geometry geometry = layout.geometry();
    List<Integer> size =
        new ArrayList<>(
            List.of(first.width(), first.height(), first.depth())
                .subList(0, geometry.dimensions()));
    if (geometry.isLayered()) {
      size.add(layout.layers() / (geometry.isCube() ? Geometry.CUBE_FACES : 1));
    }
    TexelsSpec.Layout kind =
        switch (geometry) {
          case BUFFER -> TexelsSpec.Layout.LINEAR;
          case LINE, PLANE, VOLUME ->
              layout.isTiled() ? TexelsSpec.Layout.ARRAY : TexelsSpec.Layout.PITCH;
          case LAYERED_LINE, LAYERED_PLANE -> TexelsSpec.Layout.LAYERED;
          case CUBE -> TexelsSpec.Layout.CUBEMAP;
          case LAYERED_CUBE -> TexelsSpec.Layout.LAYERED_CUBEMAP;
        };
    entry.put("layout", word(kind));
    entry.put("size", size);
    entry.put("type", word(object.image.format().channel()));
    entry.put("channels", object.image.format().channels());
    if (!layout.isTiled()) {
      entry.put("offsetBytes", object.image.address() - object.home.address());
    }
    if (kind == TexelsSpec.Layout.PITCH) {
      entry.put("pitchBytes", first.ofRow(1));
    }
    if (layout.levels() > 1) {
      entry.put("levels", layout.levels());
    }
  }

  private static void addSampler(Sampler sampler, Image image, Map<String, Object> entry) {
    entry.put("address", sampler.addressModes().stream().map(TexelsSpec::word).toList());
    entry.put("borderBits", sampler.border());
    // The driver takes a linear filter of integers, which then does nothing.
    boolean filters = Textures.canFilter(image.format().channel(), sampler.normalizedRead());
    entry.put("filter", word(filters ? sampler.filter() : Sampler.Filter.POINT));
    entry.put("normalizedCoordinates", sampler.normalizedCoordinates());
    entry.put("read", sampler.normalizedRead() ? "normalized" : "element");
    entry.put("srgb", sampler.srgb());
    entry.put("seamless", sampler.seamlessCubemap());
    entry.put("maxAnisotropy", sampler.maxAnisotropy());
    if (image.layout().levels() > 1) {
      entry.put("levelFilter", word(sampler.levelFilter()));
      entry.put("levelBias", (double) sampler.levelBias());
      // Where the two clamps cross, the lower one holds.
      double least = sampler.minLevel();
      entry.put("levelRange", List.of(least, Math.max(least, sampler.maxLevel())));
      entry.put("trilinearOptimization", sampler.trilinearOptimization());
    }
  }
}
