package org.simt;

import java.util.Set;
import org.simt.diagnostic.InvalidInputException;
import org.simt.runtime.Context;
import org.simt.runtime.argument.HandleArgument;
import org.simt.runtime.image.ArrayShape;
import org.simt.runtime.image.TexelArray;

/**
 * A kernel's way to read and write a {@link CudaArray}. Pass it to a launch where the kernel takes
 * a {@code cudaSurfaceObject_t}, and read the result with {@link CudaArray#copyTo}.
 */
public final class Surface {
  private final HandleArgument argument;

  private Surface(HandleArgument argument) {
    this.argument = argument;
  }

  /** Makes a surface of an array, or of its first mip level. */
  public static Surface of(CudaArray array) {
    return of(array, 0);
  }

  /**
   * Makes a surface of one mip level.
   *
   * @throws InvalidInputException if there is no such level, or the array is too large for a
   *     surface
   */
  public static Surface of(CudaArray array, int level) {
    TexelArray texels = array.array();
    ArrayShape shape = texels.shape();
    if (level < 0 || level >= shape.levels()) {
      throw new InvalidInputException(
          "%s has no level %s; its last is %s".formatted(array, level, shape.levels() - 1));
    }
    Context gpu = texels.storage().context();
    shape.requireWithinLimits(gpu, Set.of(ArrayShape.Use.SURFACE));
    long handle = gpu.textures().addSurface(texels.image(level));
    return new Surface(new HandleArgument("surface", texels.storage(), handle));
  }

  /** Returns the 64 bits that a kernel knows it by, to put in a {@link Struct} or in memory. */
  public long handle() {
    return argument.handle();
  }

  @Override
  public String toString() {
    return argument.toString();
  }

  HandleArgument argument() {
    return argument;
  }
}
