package org.simt.bench.exec.api;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.simt.bench.exec.channel.Pointer;
import org.simt.bench.exec.cuda.ArrayFormat;
import org.simt.bench.exec.cuda.ArrayLevels;
import org.simt.bench.exec.cuda.Call;
import org.simt.bench.exec.cuda.CudaArray;
import org.simt.bench.exec.cuda.CudaError;
import org.simt.bench.exec.cuda.Handles;
import org.simt.bench.exec.cuda.TextureObject.Kind;
import org.simt.bench.exec.cuda.TextureObject.Source;
import org.simt.execute.texture.Sampler;
import org.simt.execute.texture.TexelFormat;
import org.simt.runtime.image.Textures;

/** The structs that describe a texture. As in CUDA, the runtime's become the driver's. */
final class TextureStructs {
  // A resource has a kind, a pointer, a format and sizes. CUDA 12's cudaResourceDesc ends there.
  private static final int RESOURCE_FORMAT_AT = 16;
  private static final int RUNTIME_RESOURCE_BYTES = 64;
  private static final int DRIVER_RESOURCE_FLAGS_AT = 136;

  // Both texture descriptions start with three address modes and a filter. They also have the same
  // fields for levels: an anisotropy, a filter, a bias and two clamps.
  private static final int MODES_BYTES = 16;
  private static final int LEVELS_BYTES = 20;
  private static final int BORDER_BYTES = 16;

  // CUDA_TEXTURE_DESC.
  private static final int DRIVER_BYTES = 56;
  private static final int FLAGS_AT = 16;
  private static final int LEVELS_AT = 20;
  private static final int BORDER_AT = 40;
  private static final int READ_AS_INTEGER = 0x01;
  private static final int NORMALIZED_COORDINATES = 0x02;
  private static final int SRGB = 0x10;
  private static final int NO_TRILINEAR_OPTIMIZATION = 0x20;
  private static final int SEAMLESS = 0x40;

  // cudaTextureDesc.
  private static final int RUNTIME_BYTES = 72;
  private static final int READ_MODE_AT = 16;
  private static final int RUNTIME_BORDER_AT = 24;
  private static final int RUNTIME_LEVELS_AT = 44;

  /** Where the runtime has an int for each of the driver's flags but the first. */
  private static final Map<Integer, Integer> RUNTIME_FLAGS_AT =
      Map.of(SRGB, 20, NORMALIZED_COORDINATES, 40, NO_TRILINEAR_OPTIMIZATION, 64, SEAMLESS, 68);

  private TextureStructs() {}

  /** Reads a {@code cudaResourceDesc} or a {@code CUDA_RESOURCE_DESC}. */
  static Source source(Call call, Pointer resource) {
    ByteBuffer struct = resource.read(RUNTIME_RESOURCE_BYTES);
    CudaError.INVALID_VALUE.unless(
        call.isRuntime() || resource.plus(DRIVER_RESOURCE_FLAGS_AT).getInt() == 0);
    Kind kind = constant(Kind.values(), struct.getInt(0));
    long pointer = struct.getLong(8);
    Handles handles = call.process().handles();
    if (kind == Kind.ARRAY) {
      return new Source(
          kind, pointer, handles.get(CudaArray.class, pointer).whole().format(), List.of());
    } else if (kind == Kind.MIPMAPPED_ARRAY) {
      return new Source(kind, pointer, handles.get(ArrayLevels.class, pointer).format(), List.of());
    }
    ArrayFormat format =
        call.isRuntime()
            ? ArrayFormat.ofRuntime(
                resource.plus(RESOURCE_FORMAT_AT).read(ArrayFormat.RUNTIME_BYTES))
            : ArrayCalls.formatIn(struct, RESOURCE_FORMAT_AT);
    CudaError.INVALID_VALUE.unless(pointer != 0);
    struct.position(sizesAt(call));
    return new Source(
        kind,
        pointer,
        format,
        kind == Kind.LINEAR
            ? List.of(struct.getLong())
            : List.of(struct.getLong(), struct.getLong(), struct.getLong()));
  }

  /** Returns the struct that {@link #source} reads. */
  static ByteBuffer resource(Call call, Source source) {
    ByteBuffer struct =
        Pointer.buffer(
            call.isRuntime() ? RUNTIME_RESOURCE_BYTES : DRIVER_RESOURCE_FLAGS_AT + Integer.BYTES);
    struct.putLong(List.of(Kind.values()).indexOf(source.kind())).putLong(source.pointer());
    if (!source.sizes().isEmpty()) {
      (call.isRuntime()
              ? struct.put(source.format().forRuntime())
              : ArrayCalls.put(source.format(), struct))
          .position(sizesAt(call));
      source.sizes().forEach(struct::putLong);
    }
    return struct;
  }

  /**
   * Reads a texture's description as a {@code CUDA_TEXTURE_DESC}. The runtime has stricter rules.
   */
  static ByteBuffer sampling(Call call, Pointer description, ArrayFormat format) {
    if (!call.isRuntime()) {
      return description.read(DRIVER_BYTES);
    }
    ByteBuffer given = description.read(RUNTIME_BYTES);
    TexelFormat.Channel channel = format.texel().channel();
    boolean normalized = given.getInt(READ_MODE_AT) != 0;
    CudaError.INVALID_FILTER_SETTING.unless(
        given.getInt(12) != 1 || Textures.canFilter(channel, normalized || format.normalized()));
    CudaError.INVALID_NORM_SETTING.unless(
        normalized ? channel.canBeNormalized() : !format.normalized());
    int flags = channel.canBeNormalized() && !normalized ? READ_AS_INTEGER : 0;
    for (Map.Entry<Integer, Integer> flag : RUNTIME_FLAGS_AT.entrySet()) {
      flags |= given.getInt(flag.getValue()) == 0 ? 0 : flag.getKey();
    }
    return Pointer.buffer(DRIVER_BYTES)
        .put(0, given, 0, MODES_BYTES)
        .putInt(FLAGS_AT, flags)
        .put(LEVELS_AT, given, RUNTIME_LEVELS_AT, LEVELS_BYTES)
        .put(BORDER_AT, given, RUNTIME_BORDER_AT, BORDER_BYTES);
  }

  /** Returns a {@code CUDA_TEXTURE_DESC} as a {@code cudaTextureDesc}. */
  static ByteBuffer forRuntime(ByteBuffer sampling, ArrayFormat format) {
    ByteBuffer struct =
        Pointer.buffer(RUNTIME_BYTES)
            .put(0, sampling, 0, MODES_BYTES)
            .putInt(READ_MODE_AT, readsNormalized(sampling, format, format.texel()) ? 1 : 0)
            .put(RUNTIME_LEVELS_AT, sampling, LEVELS_AT, LEVELS_BYTES)
            .put(RUNTIME_BORDER_AT, sampling, BORDER_AT, BORDER_BYTES);
    RUNTIME_FLAGS_AT.forEach((flag, at) -> struct.putInt(at, has(sampling, flag) ? 1 : 0));
    return struct;
  }

  /**
   * Returns what a {@code CUDA_TEXTURE_DESC} means.
   *
   * @param viewed the source's format, or its view's
   */
  static Sampler sampler(ByteBuffer sampling, Source source, TexelFormat viewed) {
    int known =
        READ_AS_INTEGER | NORMALIZED_COORDINATES | SRGB | NO_TRILINEAR_OPTIMIZATION | SEAMLESS;
    CudaError.INVALID_VALUE.unless(
        !has(sampling, ~known) && (source.sizes().isEmpty() || !source.format().normalized()));
    return new Sampler(
        IntStream.of(0, 4, 8)
            .mapToObj(at -> constant(Sampler.AddressMode.values(), sampling.getInt(at)))
            .toList(),
        IntStream.of(0, 4, 8, 12).mapToObj(at -> sampling.getInt(BORDER_AT + at)).toList(),
        constant(Sampler.Filter.values(), sampling.getInt(12)),
        has(sampling, NORMALIZED_COORDINATES),
        readsNormalized(sampling, source.format(), viewed),
        has(sampling, SRGB),
        (int) Math.min(Integer.toUnsignedLong(sampling.getInt(LEVELS_AT)), Integer.MAX_VALUE),
        constant(Sampler.Filter.values(), sampling.getInt(LEVELS_AT + 4)),
        sampling.getFloat(LEVELS_AT + 8),
        sampling.getFloat(LEVELS_AT + 12),
        sampling.getFloat(LEVELS_AT + 16),
        !has(sampling, NO_TRILINEAR_OPTIMIZATION),
        has(sampling, SEAMLESS));
  }

  private static boolean readsNormalized(ByteBuffer sampling, ArrayFormat own, TexelFormat viewed) {
    return viewed.channel().canBeNormalized()
        && (own.normalized() || !has(sampling, READ_AS_INTEGER));
  }

  private static boolean has(ByteBuffer sampling, int flags) {
    return (sampling.getInt(FLAGS_AT) & flags) != 0;
  }

  private static int sizesAt(Call call) {
    return call.isRuntime() ? 40 : 24;
  }

  private static <E> E constant(E[] all, int number) {
    CudaError.INVALID_VALUE.unless(number >= 0 && number < all.length);
    return all[number];
  }
}
