package org.simt.bench.exec.api;

import java.nio.ByteBuffer;
import java.util.List;
import org.simt.bench.exec.channel.Pointer;
import org.simt.bench.exec.cuda.ArrayFormat;
import org.simt.bench.exec.cuda.ArrayLevels;
import org.simt.bench.exec.cuda.Call;
import org.simt.bench.exec.cuda.CudaAllocation;
import org.simt.bench.exec.cuda.CudaArray;
import org.simt.bench.exec.cuda.CudaContext;
import org.simt.bench.exec.cuda.CudaError;
import org.simt.bench.exec.cuda.TextureObject;
import org.simt.bench.exec.cuda.TextureObject.Kind;
import org.simt.bench.exec.cuda.TextureObject.Source;
import org.simt.diagnostic.InvalidInputException;
import org.simt.execute.texture.Image;
import org.simt.execute.texture.Sampler;
import org.simt.execute.texture.TexelFormat;
import org.simt.execute.texture.TexelLayout;
import org.simt.runtime.Context;
import org.simt.runtime.image.Textures;

/** Texture and surface objects. */
final class TextureCalls {
  /** A format, an extent, and the first and last of the levels and of the layers. */
  private static final int VIEW_BYTES = 48;

  private TextureCalls() {}

  @Serves({"cudaCreateTextureObject", "cuTexObjectCreate"})
  static void createTexture(
      Call call, Pointer handle, Pointer resource, Pointer description, Pointer view) {
    CudaContext context = call.context();
    handle.putLong(0);
    Source source = TextureStructs.source(call, resource);
    ByteBuffer sampling = TextureStructs.sampling(call, description, source.format());
    ByteBuffer part = view.isNull() ? null : view.read(VIEW_BYTES);
    Image whole = imageOf(call, source);
    Image image =
        part == null || !whole.layout().isTiled() ? whole : viewOf(call, source, whole, part);
    Sampler sampler = TextureStructs.sampler(sampling, source, image.format());
    long made =
        CudaError.INVALID_VALUE.ifRefused(() -> Textures.create(context.gpu(), image, sampler));
    context.textures().add(made, new TextureObject(source, sampling, part));
    handle.putLong(made);
  }

  /** On an H100 the array need not have been made for surfaces. */
  @Serves({"cudaCreateSurfaceObject", "cuSurfObjectCreate"})
  static void createSurface(Call call, Pointer handle, Pointer resource) {
    CudaContext context = call.context();
    handle.putLong(0);
    Source source = TextureStructs.source(call, resource);
    CudaError.INVALID_VALUE.unless(source.kind() == Kind.ARRAY);
    long made = context.gpu().textures().addSurface(imageOf(call, source));
    context.textures().add(made, new TextureObject(source, null, null));
    handle.putLong(made);
  }

  @Serves({
    "cudaDestroyTextureObject",
    "cuTexObjectDestroy",
    "cudaDestroySurfaceObject",
    "cuSurfObjectDestroy"
  })
  static void destroy(Call call, long handle) {
    call.context().textures().destroy(handle);
  }

  @Serves({
    "cudaGetTextureObjectResourceDesc",
    "cuTexObjectGetResourceDesc",
    "cudaGetSurfaceObjectResourceDesc",
    "cuSurfObjectGetResourceDesc"
  })
  static void getResource(Call call, Pointer resource, long handle) {
    resource.write(TextureStructs.resource(call, call.context().textures().get(handle).source()));
  }

  @Serves({"cudaGetTextureObjectTextureDesc", "cuTexObjectGetTextureDesc"})
  static void getSampling(Call call, Pointer description, long handle) {
    TextureObject texture = call.context().textures().get(handle);
    ByteBuffer sampling = CudaError.INVALID_VALUE.ifNull(texture.sampler());
    description.write(
        call.isRuntime()
            ? TextureStructs.forRuntime(sampling, texture.source().format())
            : sampling);
  }

  /** A texture that has no view gives zeros. */
  @Serves({"cudaGetTextureObjectResourceViewDesc", "cuTexObjectGetResourceViewDesc"})
  static void getView(Call call, Pointer view, long handle) {
    ByteBuffer part = call.context().textures().get(handle).view();
    view.write(part == null ? Pointer.buffer(VIEW_BYTES) : part);
  }

  /** CUDA does not check that linear memory is there: the kernel that reads it faults. */
  private static Image imageOf(Call call, Source source) {
    Context gpu = call.context().gpu();
    long at = source.pointer();
    CudaAllocation owner = call.process().allocations().find(at);
    String name = owner == null ? "the memory at 0x" + Long.toHexString(at) : owner.region().name();
    TexelFormat format = source.format().texel();
    List<Long> sizes = source.sizes();
    return CudaError.INVALID_VALUE.ifRefused(
        () ->
            switch (source.kind()) {
              case ARRAY -> call.process().handles().get(CudaArray.class, at).image();
              case MIPMAPPED_ARRAY ->
                  call.process().handles().get(ArrayLevels.class, at).texels().image();
              case LINEAR ->
                  Textures.linear(
                      gpu, name, at, format, Long.divideUnsigned(sizes.get(0), format.bytes()));
              case PITCHED ->
                  Textures.pitched(gpu, name, at, format, sizes.get(0), sizes.get(1), sizes.get(2));
            });
  }

  /** A view may take texels for others of their size, and leave out levels and layers. */
  private static Image viewOf(Call call, Source source, Image whole, ByteBuffer view) {
    TexelLayout layout = whole.layout();
    TexelFormat format = ArrayFormat.ofView(view.getInt(0)).texel();
    boolean mipmapped = source.kind() == Kind.MIPMAPPED_ARRAY;
    CudaArray first =
        mipmapped
            ? call.process().handles().get(ArrayLevels.class, source.pointer()).level(0)
            : call.process().handles().get(CudaArray.class, source.pointer());
    CudaError.INVALID_VALUE.unless(
        format.bytes() == layout.texelBytes() && CopyStructs.box(view, 8).equals(first.extent()));
    int levels = count(view, 32, mipmapped, layout.levels());
    int layers = count(view, 40, layout.geometry().isLayered(), layout.layers());
    int firstLayer = view.getInt(40);
    if (layout.geometry().isCube() && firstLayer != 0) {
      throw new InvalidInputException(
          "a view that leaves out the first cubemaps of an array is not supported");
    }
    return new Image(
        whole.name(),
        whole.address() + firstLayer * layout.layerBytes(),
        format,
        layout.part(
            view.getInt(32), levels, layout.geometry().isCube() ? layout.layers() : layers));
  }

  /** Reads a first and a last, and returns how many there are. The last may lie past the end. */
  private static int count(ByteBuffer view, int at, boolean hasSeveral, int all) {
    long first = Integer.toUnsignedLong(view.getInt(at));
    long last = Integer.toUnsignedLong(view.getInt(at + Integer.BYTES));
    CudaError.INVALID_VALUE.unless(first <= last && first < all && (hasSeveral || last == 0));
    return (int) (Math.min(last + 1, all) - first);
  }
}
