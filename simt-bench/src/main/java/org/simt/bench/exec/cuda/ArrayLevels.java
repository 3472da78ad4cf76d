package org.simt.bench.exec.cuda;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.simt.diagnostic.InvalidInputException;
import org.simt.execute.texture.Geometry;
import org.simt.runtime.image.ArrayShape;
import org.simt.runtime.image.TexelArray;

/** A mipmapped array. A plain one is the only level of one whose handle the program never gets. */
public final class ArrayLevels extends Handle {
  // The flags of an array.
  private static final int LAYERED = 0x01;
  private static final int SURFACE = 0x02;
  private static final int CUBEMAP = 0x04;
  private static final int GATHER = 0x08;
  private static final int SPARSE_OR_DEFERRED = 0xc0;
  private static final int FOR_GRAPHICS_OR_VIDEO = 0x130;

  private final CudaContext context;
  private final TexelArray texels;
  private final ArrayFormat format;
  private final int flags;
  private final boolean mipmapped;
  private final List<CudaArray> levels = new ArrayList<>();
  private boolean freed;

  private ArrayLevels(
      CudaContext context, TexelArray texels, ArrayFormat format, int flags, boolean mipmapped) {
    super(context.process());
    this.context = context;
    this.texels = texels;
    this.format = format;
    this.flags = flags;
    this.mipmapped = mipmapped;
    for (int level = 0; level < texels.shape().levels(); level++) {
      levels.add(new CudaArray(context.process(), this, level));
    }
  }

  /** Allocates a plain array, whose size is an {@linkplain CudaArray#extent extent}. */
  public static CudaArray allocate(Call call, ArrayFormat format, Box extent, int flags) {
    return allocate(call, format, extent, flags, 1, false).level(0);
  }

  /** Allocates a mipmapped array, with as many of the levels as its size allows. */
  public static ArrayLevels allocate(
      Call call, ArrayFormat format, Box extent, int flags, int levels) {
    return allocate(call, format, extent, flags, Integer.toUnsignedLong(levels), true);
  }

  private static ArrayLevels allocate(
      Call call, ArrayFormat format, Box extent, int flags, long levels, boolean mipmapped) {
    CudaContext context = call.context();
    call.requireNoCapture();
    ArrayShape shape = shapeOf(extent, flags, levels);
    Set<ArrayShape.Use> uses = EnumSet.noneOf(ArrayShape.Use.class);
    if (mipmapped) {
      uses.add(ArrayShape.Use.MIPMAP);
    }
    if ((flags & SURFACE) != 0) {
      uses.add(ArrayShape.Use.SURFACE);
    }
    if ((flags & GATHER) != 0) {
      CudaError.INVALID_VALUE.unless(shape.geometry() == Geometry.PLANE);
      uses.add(ArrayShape.Use.GATHER);
    }
    CudaError.INVALID_VALUE.ifRefused(() -> shape.requireWithinLimits(context.gpu(), uses));
    TexelArray texels =
        CudaError.OUT_OF_MEMORY.ifRefused(
            () -> TexelArray.allocate(context.gpu(), shape, format.texel()));
    return context.own(new ArrayLevels(context, texels, format, flags, mipmapped));
  }

  public ArrayFormat format() {
    return format;
  }

  public int flags() {
    return flags;
  }

  public TexelArray texels() {
    return texels;
  }

  public boolean isMipmapped() {
    return mipmapped;
  }

  public CudaArray level(int level) {
    CudaError.INVALID_VALUE.unless(level >= 0 && level < levels.size());
    return levels.get(level);
  }

  /** Waits for the work that could use it, and frees it. */
  public void free(Call call) {
    call.requireHealth();
    call.requireNoCapture();
    call.process().allocations().awaitUsers(call);
    release();
  }

  @Override
  public void release() {
    super.release();
    levels.forEach(Handle::release);
    context.disown(this);
    texels.storage().release();
    freed = true;
  }

  boolean isFreed() {
    return freed;
  }

  /** CUDA takes only the low 32 bits of each size. */
  private static ArrayShape shapeOf(Box extent, int flags, long levels) {
    if ((flags & SPARSE_OR_DEFERRED) != 0) {
      throw new InvalidInputException(
          "sparse arrays and those with deferred mapping are not supported");
    }
    int width = (int) extent.widthBytes();
    int height = (int) extent.height();
    int depth = (int) extent.depth();
    boolean layered = (flags & LAYERED) != 0;
    boolean cubemap = (flags & CUBEMAP) != 0;
    boolean hasLayers = layered || cubemap;
    CudaError.INVALID_VALUE.unless(
        (flags & ~(LAYERED | SURFACE | CUBEMAP | GATHER | FOR_GRAPHICS_OR_VIDEO)) == 0
            && width > 0
            && (height | depth) >= 0
            && (hasLayers ? depth > 0 : depth == 0 || height > 0));
    CudaError.INVALID_VALUE.unless(
        !cubemap
            || (height > 0
                && (layered ? depth % Geometry.CUBE_FACES == 0 : depth == Geometry.CUBE_FACES)));
    int planes = hasLayers ? 1 : Math.max(1, depth);
    return new ArrayShape(
        ArrayShape.geometry(height == 0 ? 1 : hasLayers || depth == 0 ? 2 : 3, layered, cubemap),
        width,
        Math.max(1, height),
        planes,
        hasLayers ? depth : 1,
        (int) Math.max(1, Math.min(levels, ArrayShape.mostLevels(width, height, planes))));
  }
}
