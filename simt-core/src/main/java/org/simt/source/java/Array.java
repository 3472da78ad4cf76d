package org.simt.source.java;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.simt.source.java.ssa.Memory;
import org.simt.source.java.ssa.Value;

/**
 * An array, or a row of one. Rows lie one after another, as they do in C.
 *
 * @param name what a fault calls it
 * @param address where it starts in its memory, or among its {@code cells}, in bytes
 * @param lengths of each dimension, outermost first
 */
record Array(String name, Element element, Storage storage, Value address, List<Value> lengths)
    implements Item {

  /**
   * Where an array's elements are.
   *
   * @param cells for a local array that is kept in registers, where it was made
   * @param birth the number of the newest {@code new} that may have made the array; 0 if none did
   */
  record Storage(Memory memory, boolean writable, @Nullable Site cells, int birth) {
    static Storage in(Memory memory) {
      return new Storage(memory, true, null, 0);
    }

    /** The storage of an array that is either this or the other. */
    Storage or(Storage other) {
      return new Storage(
          memory == other.memory ? memory : Memory.GENERIC,
          writable && other.writable,
          null,
          Math.max(birth, other.birth));
    }
  }

  Array named(String newName) {
    return new Array(newName, element, storage, address, lengths);
  }

  Array at(Storage newStorage, Value newAddress, List<Value> newLengths) {
    return new Array(name, element, newStorage, newAddress, newLengths);
  }

  boolean isSameAs(Array other) {
    return equals(other.named(name));
  }
}
