package org.simt;

import java.util.Arrays;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.simt.diagnostic.InvalidInputException;
import org.simt.execute.texture.Geometry;
import org.simt.execute.texture.Image;
import org.simt.execute.texture.TexelFormat;
import org.simt.runtime.Region;
import org.simt.runtime.image.ArrayShape;
import org.simt.runtime.image.Textures;

/**
 * The elements of a device array, taken as an image. A {@link Texture} can read them in place, and
 * a {@link CudaArray} starts as a copy of them. It is immutable: each option returns a new one.
 *
 * <pre>{@code
 * Texels rgba = Texels.of(bytes, 640, 480).channels(4);
 * }</pre>
 *
 * <p>They start at the array's first element and lie densely: channels first, then x, y, and z or
 * the layer. Mip levels follow one another, each with all its layers.
 */
public final class Texels {
  /** The type of each channel. */
  public enum Type {
    U8,
    S8,
    U16,
    S16,
    U32,
    S32,
    F16,
    F32
  }

  private final DeviceArray<?> array;
  private final int[] size;
  private @Nullable Type type;
  private int channels = 1;
  private int levels = 1;
  private long pitchBytes;
  private boolean layered;
  private boolean cubemap;

  private Texels(DeviceArray<?> array, int[] size) {
    this.array = array;
    this.size = size;
  }

  /**
   * Takes each element as a texel of its own type. Bytes are unsigned.
   *
   * @param size the texels in each of one to three dimensions, x first
   */
  public static Texels of(DeviceArray<?> array, int... size) {
    if (size.length < 1 || size.length > 3 || Arrays.stream(size).anyMatch(each -> each < 1)) {
      throw new InvalidInputException(
          "the size of texels is one to three numbers above zero, not " + Arrays.toString(size));
    }
    return new Texels(array, size.clone());
  }

  /** Sets the type of each channel, in place of the array's. */
  public Texels type(Type type) {
    return with(texels -> texels.type = type);
  }

  /** Gives each texel 1, 2 or 4 channels. */
  public Texels channels(int channels) {
    if (channels != 1 && channels != 2 && channels != 4) {
      throw new InvalidInputException("a texel has 1, 2 or 4 channels, not " + channels);
    }
    return with(texels -> texels.channels = channels);
  }

  /** Takes the last number of the size as a count of layers, or of cubemaps. */
  public Texels layered() {
    return with(texels -> texels.layered = true);
  }

  /** Takes the first two numbers of the size as those of six faces: +x, -x, +y, -y, +z, -z. */
  public Texels cubemap() {
    return with(texels -> texels.cubemap = true);
  }

  /** Sets the number of mip levels. Each is half the size of the one before, rounded down. */
  public Texels levels(int levels) {
    if (levels < 1) {
      throw new InvalidInputException("texels have at least one level, not " + levels);
    }
    return with(texels -> texels.levels = levels);
  }

  /** Sets the bytes from one row to the next, for a 2D texture that reads in place. */
  public Texels pitchBytes(long pitchBytes) {
    if (size.length != 2 || pitchBytes < 1) {
      throw new InvalidInputException(
          "a pitch is for two dimensions and above zero, not %s bytes for %s"
              .formatted(pitchBytes, this));
    }
    return with(texels -> texels.pitchBytes = pitchBytes);
  }

  /** Returns the size and the array, such as {@code 640 x 480 texels of photo}. */
  @Override
  public String toString() {
    return Arrays.stream(size).mapToObj(String::valueOf).collect(Collectors.joining(" x "))
        + " texels of "
        + array.name();
  }

  DeviceArray<?> array() {
    return array;
  }

  Region region() {
    return array.region();
  }

  TexelFormat format() {
    return new TexelFormat(
        TexelFormat.Channel.valueOf((type == null ? ownType() : type).name()), channels);
  }

  /** Returns the image of a texture that reads them in place. */
  Image inPlace() {
    if (size.length > 2 || layered || cubemap || levels > 1) {
      throw new InvalidInputException(
          "a texture reads only one row, or the rows of one plane, in place; copy %s with CudaArray.copyOf"
              .formatted(this));
    }
    Region region = region();
    TexelFormat format = format();
    long rowBytes = (long) size[0] * format.bytes();
    if (pitchBytes != 0 && pitchBytes < rowBytes) {
      throw new InvalidInputException(
          "pitchBytes is %s, and a row of %s has %s bytes".formatted(pitchBytes, this, rowBytes));
    }
    Image image =
        size.length == 1
            ? Textures.linear(region.context(), region.name(), region.address(), format, size[0])
            : Textures.pitched(
                region.context(),
                region.name(),
                region.address(),
                format,
                size[0],
                size[1],
                pitchBytes == 0 ? rowBytes : pitchBytes);
    requireRoom(array, image.layout().sizeBytes());
    return image;
  }

  /** Returns the shape of a CUDA array that holds them. */
  ArrayShape shape() {
    int dimensions = layered ? size.length - 1 : size.length;
    if (pitchBytes != 0) {
      throw new InvalidInputException("a CUDA array is copied from dense texels, with no pitch");
    } else if (dimensions == 0 || (cubemap && dimensions != 2)) {
      throw new InvalidInputException(
          "%s needs %s%s, and these are %s"
              .formatted(
                  cubemap ? "a cubemap" : "a layered array",
                  cubemap ? "a width and a height" : "a size",
                  layered ? " and a number of layers" : "",
                  this));
    }
    long layers = (layered ? size[dimensions] : 1L) * (cubemap ? Geometry.CUBE_FACES : 1);
    return new ArrayShape(
        ArrayShape.geometry(dimensions, layered, cubemap),
        size[0],
        dimensions > 1 ? size[1] : 1,
        dimensions > 2 ? size[2] : 1,
        (int) Math.min(layers, Integer.MAX_VALUE),
        levels);
  }

  static void requireRoom(DeviceArray<?> array, long bytes) {
    if (array.sizeBytes() < bytes) {
      throw new InvalidInputException(
          "the texels take " + bytes + " bytes, which is more than " + array);
    }
  }

  private Type ownType() {
    return switch (array.elementType()) {
      case "boolean", "byte" -> Type.U8;
      case "char" -> Type.U16;
      case "short" -> Type.S16;
      case "int" -> Type.S32;
      case "f16" -> Type.F16;
      case "float" -> Type.F32;
      default ->
          throw new InvalidInputException(
              "no texel holds the %s elements of %s; give its bits a type(), such as two channels of S32 for a double"
                  .formatted(array.elementType(), array.name()));
    };
  }

  private Texels with(Consumer<Texels> change) {
    Texels copy = new Texels(array, size);
    copy.type = type;
    copy.channels = channels;
    copy.levels = levels;
    copy.pitchBytes = pitchBytes;
    copy.layered = layered;
    copy.cubemap = cubemap;
    change.accept(copy);
    return copy;
  }
}
