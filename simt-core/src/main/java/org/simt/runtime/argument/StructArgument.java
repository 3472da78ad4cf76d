package org.simt.runtime.argument;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.simt.runtime.Region;

/** A C struct, with each field at its natural alignment. Adding a field returns a longer one. */
public final class StructArgument {
  public static final StructArgument EMPTY = new StructArgument(List.of(), 0, 1);

  /** A scalar of the struct, and what it points to if it is a pointer. */
  record Field(int offset, int bytes, long bits, @Nullable Region target) {}

  private final List<Field> fields;
  private final int endOffset;
  private final int alignment;

  private StructArgument(List<Field> fields, int endOffset, int alignment) {
    this.fields = fields;
    this.endOffset = endOffset;
    this.alignment = alignment;
  }

  /** A {@code CUtensorMap}, which starts with an address in {@code tensor}. */
  public static StructArgument tensorMap(Region tensor, byte[] map) {
    ByteBuffer words = ByteBuffer.wrap(map).order(ByteOrder.LITTLE_ENDIAN);
    List<Field> fields = new ArrayList<>();
    for (int at = 0; at < map.length; at += Long.BYTES) {
      fields.add(new Field(at, Long.BYTES, words.getLong(at), at == 0 ? tensor : null));
    }
    return new StructArgument(fields, map.length, map.length);
  }

  /** Adds the low {@code bytes} of {@code bits}. */
  public StructArgument scalar(int bytes, long bits) {
    return append(List.of(new Field(0, bytes, bits, null)), bytes, bytes);
  }

  public StructArgument pointer(Region target) {
    return append(
        List.of(new Field(0, Long.BYTES, target.address(), target)), Long.BYTES, Long.BYTES);
  }

  public StructArgument struct(StructArgument nested) {
    return append(nested.fields, nested.sizeBytes(), nested.alignment);
  }

  /** Returns the size, with the padding at the end that C gives it. */
  public int sizeBytes() {
    return roundUp(endOffset, alignment);
  }

  @Override
  public String toString() {
    return "a struct of " + sizeBytes() + " bytes";
  }

  List<Field> fields() {
    return fields;
  }

  /** Returns whether a parameter of this size and alignment holds these fields and padding. */
  boolean fits(long parameterBytes, int parameterAlignment) {
    return parameterBytes == sizeBytes()
        || parameterBytes == roundUp(endOffset, parameterAlignment);
  }

  private StructArgument append(List<Field> members, int bytes, int memberAlignment) {
    int start = roundUp(endOffset, memberAlignment);
    List<Field> longer = new ArrayList<>(fields);
    for (Field member : members) {
      longer.add(new Field(start + member.offset, member.bytes, member.bits, member.target));
    }
    return new StructArgument(longer, start + bytes, Math.max(alignment, memberAlignment));
  }

  private static int roundUp(int offset, int alignment) {
    return (offset + alignment - 1) / alignment * alignment;
  }
}
