package org.simt.source.link;

import java.nio.ByteBuffer;
import java.util.Objects;
import org.simt.execute.warp.Space;
import org.simt.memory.store.Allocation;
import org.simt.source.ptx.Variable;

/** A variable of a loaded module, in global or constant memory. */
public sealed interface Symbol {
  /** The variable as the PTX declares it. */
  Variable declaration();

  /** The address in the variable's own space: what {@code mov} gives. */
  long address();

  /** The address that {@code cvta} gives. */
  long genericAddress();

  /** Copies in the remaining bytes of {@code source}, which must fit. */
  void write(long offsetBytes, ByteBuffer source);

  /** Copies bytes out until {@code target} is full. */
  void read(long offsetBytes, ByteBuffer target);

  /** The variable's size. */
  default long sizeBytes() {
    return declaration().sizeBytes();
  }

  /** A {@code __device__} variable. Each has its own allocation, so an overrun is a fault. */
  record Global(Variable declaration, Allocation allocation) implements Symbol {
    @Override
    public long address() {
      return allocation.address();
    }

    @Override
    public long genericAddress() {
      return address();
    }

    @Override
    public void write(long offsetBytes, ByteBuffer source) {
      allocation.write(offsetBytes, source);
    }

    @Override
    public void read(long offsetBytes, ByteBuffer target) {
      allocation.read(offsetBytes, target);
    }
  }

  /** A {@code __constant__} variable. Its address is an offset into the module's bank. */
  final class Constant implements Symbol {
    private final Variable declaration;
    private final int[] bank;
    private final int address;

    Constant(Variable declaration, int[] bank, int address) {
      this.declaration = declaration;
      this.bank = bank;
      this.address = address;
    }

    @Override
    public Variable declaration() {
      return declaration;
    }

    @Override
    public long address() {
      return address;
    }

    @Override
    public long genericAddress() {
      return Space.CONSTANT.windowBase() + address;
    }

    @Override
    public void write(long offsetBytes, ByteBuffer source) {
      for (int at = start(offsetBytes, source); source.hasRemaining(); at++) {
        int shift = Byte.SIZE * (at & 3);
        bank[at >> 2] = (bank[at >> 2] & ~(0xFF << shift)) | ((source.get() & 0xFF) << shift);
      }
    }

    @Override
    public void read(long offsetBytes, ByteBuffer target) {
      for (int at = start(offsetBytes, target); target.hasRemaining(); at++) {
        target.put((byte) (bank[at >> 2] >>> (Byte.SIZE * (at & 3))));
      }
    }

    private int start(long offsetBytes, ByteBuffer bytes) {
      Objects.checkFromIndexSize(offsetBytes, bytes.remaining(), sizeBytes());
      return address + (int) offsetBytes;
    }
  }
}
