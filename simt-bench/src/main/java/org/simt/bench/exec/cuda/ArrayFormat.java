package org.simt.bench.exec.cuda;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.simt.bench.exec.channel.Pointer;
import org.simt.diagnostic.InvalidInputException;
import org.simt.execute.texture.TexelFormat;
import org.simt.execute.texture.TexelFormat.Channel;

/**
 * A texel's format, as the driver and the runtime spell it.
 *
 * @param normalized whether it is one of the formats that are always read as fractions
 */
public record ArrayFormat(TexelFormat texel, boolean normalized) {
  /** The size of a {@code cudaChannelFormatDesc}. */
  public static final int RUNTIME_BYTES = 20;

  /** {@code CUarray_format}, in the order of {@link Channel}. */
  private static final List<Integer> CODES =
      List.of(0x01, 0x08, 0x02, 0x09, 0x03, 0x0a, 0x10, 0x20);

  /** Each has a normalized format of 1, of 2 and of 4 channels, numbered in this order. */
  private static final List<Channel> NORMALIZED =
      List.of(Channel.U8, Channel.U16, Channel.S8, Channel.S16);

  private static final int NORMALIZED_FORMATS = 12;
  private static final int FIRST_NORMALIZED_CODE = 0xc0;

  // cudaChannelFormatKind.
  private static final int SIGNED = 0;
  private static final int UNSIGNED = 1;
  private static final int FLOAT = 2;
  private static final int NV12 = 4;
  private static final int FIRST_NORMALIZED_KIND = 5;
  private static final int LAST_KIND = 31;

  // CUresourceViewFormat, which has 1, 2 and 4 channels of each Channel.
  private static final int FIRST_COMPRESSED_VIEW = 0x19;
  private static final int LAST_VIEW = 0x22;

  /** Reads a {@code CUarray_format} and a number of channels. */
  public static ArrayFormat ofDriver(int code, int channels) {
    if (code == 0x50 || (code >= 0x91 && code <= 0xb5)) {
      throw unsupported();
    }
    int index = code - FIRST_NORMALIZED_CODE;
    if (index >= 0 && index < NORMALIZED_FORMATS) {
      CudaError.INVALID_VALUE.unless(channels == normalized(index).texel.channels());
      return normalized(index);
    }
    CudaError.INVALID_VALUE.unless(
        CODES.contains(code) && (channels == 1 || channels == 2 || channels == 4));
    return new ArrayFormat(new TexelFormat(Channel.values()[CODES.indexOf(code)], channels), false);
  }

  /** Reads a {@code cudaChannelFormatDesc}: the bits of four channels, and their kind. */
  public static ArrayFormat ofRuntime(ByteBuffer description) {
    int kind = description.getInt(16);
    if (kind == NV12 || (kind >= FIRST_NORMALIZED_KIND + NORMALIZED_FORMATS && kind <= LAST_KIND)) {
      throw unsupported();
    }
    return Stream.concat(
            IntStream.range(0, 3 * CODES.size()).mapToObj(ArrayFormat::plain),
            IntStream.range(0, NORMALIZED_FORMATS).mapToObj(ArrayFormat::normalized))
        .filter(each -> each.forRuntime().equals(description))
        .findFirst()
        .orElseThrow(CudaError.INVALID_CHANNEL_DESCRIPTOR::exception);
  }

  /** Reads a {@code CUresourceViewFormat}. */
  public static ArrayFormat ofView(int code) {
    CudaError.INVALID_VALUE.unless(code > 0 && code <= LAST_VIEW);
    if (code >= FIRST_COMPRESSED_VIEW) {
      throw unsupported();
    }
    return plain(code - 1);
  }

  /** Returns its {@code CUarray_format}. */
  public int code() {
    return normalized
        ? FIRST_NORMALIZED_CODE + normalizedIndex()
        : CODES.get(List.of(Channel.values()).indexOf(texel.channel()));
  }

  /** Returns its {@code cudaChannelFormatDesc}. */
  public ByteBuffer forRuntime() {
    Channel channel = texel.channel();
    ByteBuffer description = Pointer.buffer(RUNTIME_BYTES);
    for (int i = 0; i < texel.channels(); i++) {
      description.putInt(i * Integer.BYTES, channel.bytes() * Byte.SIZE);
    }
    int plainKind = channel.isFloat() ? FLOAT : channel.isSignedInteger() ? SIGNED : UNSIGNED;
    return description.putInt(
        16, normalized ? FIRST_NORMALIZED_KIND + normalizedIndex() : plainKind);
  }

  private int normalizedIndex() {
    return 3 * NORMALIZED.indexOf(texel.channel()) + texel.channels() / 2;
  }

  private static ArrayFormat plain(int index) {
    return new ArrayFormat(new TexelFormat(Channel.values()[index / 3], 1 << index % 3), false);
  }

  private static ArrayFormat normalized(int index) {
    return new ArrayFormat(new TexelFormat(NORMALIZED.get(index / 3), 1 << index % 3), true);
  }

  private static InvalidInputException unsupported() {
    return new InvalidInputException(
        "block-compressed, video and 10-bit texel formats are not supported");
  }
}
