package org.simt.execute.access;

import java.util.Arrays;
import org.simt.execute.warp.Lanes;
import org.simt.execute.warp.MemoryAccess;
import org.simt.execute.warp.MemoryView;
import org.simt.execute.warp.Space;
import org.simt.execute.warp.Warp;

/**
 * One thread's generic address space, for the device runtime. Its accesses take no time, but they
 * fault as the thread's own would.
 */
final class ThreadMemory {
  private final Warp warp;
  private final int lane;
  private final MemoryView view;
  private final MemoryAccess access = new MemoryAccess();
  private final int[] words = new int[2 * Lanes.COUNT];

  ThreadMemory(Warp warp, int lane) {
    this.warp = warp;
    this.lane = lane;
    view = warp.memory();
    access.passesArguments = true;
  }

  /** Reads up to 8 bytes, zero-extended. A fault that is tolerated reads zero. */
  long read(long address, int bytes) {
    long value = 0;
    if (admit(MemoryAccess.Kind.LOAD, address, bytes)) {
      for (int word = 0; word < access.words(); word++) {
        view.read(warp, access, word, words);
        value |= Integer.toUnsignedLong(words[lane]) << (word * Integer.SIZE);
      }
    }
    return value;
  }

  void write(long address, int bytes, long value) {
    if (admit(MemoryAccess.Kind.STORE, address, bytes)) {
      Arrays.setAll(words, i -> (int) (value >>> (i % access.words() * Integer.SIZE)));
      view.write(warp, access, words);
      view.report(warp, access);
    }
  }

  /** The bytes up to the first zero, one a character. */
  String string(long address, int maxBytes) {
    StringBuilder text = new StringBuilder();
    while (text.length() < maxBytes) {
      char next = (char) read(address + text.length(), 1);
      if (next == 0) {
        break;
      }
      text.append(next);
    }
    return text.toString();
  }

  private boolean admit(MemoryAccess.Kind kind, long address, int bytes) {
    access.kind = kind;
    access.space = Space.of(address);
    access.bytes = bytes;
    access.addresses[lane] = address - access.space.windowBase();
    access.setAddresses(access.addresses, 0, 1 << lane);
    if (access.space == Space.SHARED) {
      access.findBlock(warp);
    }
    return view.admit(warp, access);
  }
}
