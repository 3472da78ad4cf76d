package org.simt.source.link;

import java.nio.ByteBuffer;
import java.util.Objects;
import org.simt.memory.store.Allocation;
import org.simt.source.ptx.Variable;

/** A variable of a loaded module, in global or constant memory. */
public sealed interface Symbol {
  /** The variable as the PTX declares it. */
  Variable declaration();

  /** What holds its bytes. */
  Allocation allocation();

  /** The address in the variable's own space: what {@code mov} gives. */
  long address();

  /** The address that {@code cvta} gives. */
  long genericAddress();

  /** Copies in the remaining bytes of {@code source}, which must fit. */
  default void write(long offsetBytes, ByteBuffer source) {
    allocation().write(inAllocation(offsetBytes, source), source);
  }

  /** Copies bytes out until {@code target} is full. */
  default void read(long offsetBytes, ByteBuffer target) {
    allocation().read(inAllocation(offsetBytes, target), target);
  }

  /** The variable's size. */
  default long sizeBytes() {
    return declaration().sizeBytes();
  }

  private long inAllocation(long offsetBytes, ByteBuffer bytes) {
    Objects.checkFromIndexSize(offsetBytes, bytes.remaining(), sizeBytes());
    return offsetBytes + (this instanceof Constant ? address() : 0);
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
  }

  /** A {@code __constant__} variable. Its address is an offset into the module's bank. */
  record Constant(Variable declaration, Allocation allocation, long address, long genericAddress)
      implements Symbol {}
}
