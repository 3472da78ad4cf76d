package org.simt.bench.exec.channel;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** An address in the program. Reading or writing through a wild one throws {@link BadAddress}. */
public record Pointer(ProgramMemory memory, long address) {
  private static final int PAGE_BYTES = 4096;
  private static final int LONGEST_TEXT_BYTES = 1 << 20;

  /** Returns zeros in the program's byte order, in which to lay out a struct. */
  public static ByteBuffer buffer(int bytes) {
    return view(new byte[bytes]);
  }

  /** Returns an array as a buffer in the program's byte order. */
  public static ByteBuffer view(byte[] bytes) {
    return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
  }

  public boolean isNull() {
    return address == 0;
  }

  public Pointer plus(long bytes) {
    return memory.at(address + bytes);
  }

  /** Returns a copy of a struct. */
  public ByteBuffer read(int bytes) {
    ByteBuffer copy = buffer(bytes);
    memory.read(address, copy);
    return copy.flip();
  }

  public int getInt() {
    return read(Integer.BYTES).getInt();
  }

  public long getLong() {
    return read(Long.BYTES).getLong();
  }

  /** Returns the pointer that lies here. */
  public Pointer getPointer() {
    return memory.at(getLong());
  }

  /** Returns a name or a path that ends with a NUL. */
  public String getText() {
    ByteArrayOutputStream text = new ByteArrayOutputStream();
    while (text.size() < LONGEST_TEXT_BYTES) {
      Pointer rest = plus(text.size());
      for (byte next : rest.read(PAGE_BYTES - Math.floorMod(rest.address, PAGE_BYTES)).array()) {
        if (next == 0) {
          return text.toString(UTF_8);
        }
        text.write(next);
      }
    }
    throw new BadAddress(address);
  }

  /** Writes all of a buffer, whatever its position. */
  public void write(ByteBuffer struct) {
    memory.write(address, struct.duplicate().clear());
  }

  public void putInt(int value) {
    write(buffer(Integer.BYTES).putInt(value));
  }

  public void putLong(long value) {
    write(buffer(Long.BYTES).putLong(value));
  }

  /** Writes a result that the program may decline with a null pointer. */
  public void offerInt(int value) {
    if (!isNull()) {
      putInt(value);
    }
  }

  /** As {@link #offerInt}. */
  public void offerLong(long value) {
    if (!isNull()) {
      putLong(value);
    }
  }

  /** Writes as much of a text as fits into so many bytes with its NUL. */
  public void putText(String text, long roomBytes) {
    byte[] bytes = text.getBytes(UTF_8);
    if (roomBytes > 0) {
      int length = (int) Math.min(bytes.length, roomBytes - 1);
      write(buffer(length + 1).put(bytes, 0, length));
    }
  }
}
