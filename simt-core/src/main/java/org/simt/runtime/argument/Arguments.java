package org.simt.runtime.argument;

import java.nio.ByteBuffer;
import org.simt.diagnostic.InvalidInputException;
import org.simt.runtime.Context;
import org.simt.runtime.Region;

/** The packed arguments of one launch. */
record Arguments(Context context, ByteBuffer bytes) {
  /** Stores the low {@code sizeBytes} of {@code bits}. */
  void put(int offset, int sizeBytes, long bits) {
    for (int i = 0; i < sizeBytes; i++) {
      bytes.put(offset + i, (byte) (bits >>> (Byte.SIZE * i)));
    }
  }

  void putHandle(int offset, HandleArgument object) {
    context.requireReach(object.texels());
    if (object.texels().context() != context) {
      throw new InvalidInputException(object + " belongs to another GPU; make one on each");
    }
    bytes.putLong(offset, object.handle());
  }

  /** Stores an array's address. Unless the user has named the array, it is now {@code name}. */
  void putPointer(int offset, Region array, String name) {
    context.requireReach(array);
    array.suggestName(name);
    bytes.putLong(offset, array.address());
  }
}
