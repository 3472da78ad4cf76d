package org.simt.execute.texture;

/**
 * What one texel holds.
 *
 * @param channels 1, 2 or 4
 */
public record TexelFormat(Channel channel, int channels) {
  /** The type of each channel. */
  public enum Channel {
    U8(1),
    S8(1),
    U16(2),
    S16(2),
    U32(4),
    S32(4),
    F16(2),
    F32(4);

    private final int bytes;

    Channel(int bytes) {
      this.bytes = bytes;
    }

    public int bytes() {
      return bytes;
    }

    public boolean isFloat() {
      return this == F16 || this == F32;
    }

    public boolean isSignedInteger() {
      return this == S8 || this == S16 || this == S32;
    }

    /** Whether it can be read as a fraction of its largest value. */
    public boolean canBeNormalized() {
      return !isFloat() && bytes < Integer.BYTES;
    }
  }

  public int bytes() {
    return channel.bytes() * channels;
  }
}
