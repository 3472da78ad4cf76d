package org.simt.compiler.schedule;

import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.simt.compiler.ir.Accesses;
import org.simt.compiler.ir.Node;
import org.simt.execute.isa.Family;
import org.simt.execute.isa.Operand;
import org.simt.execute.isa.Operand.Address;
import org.simt.execute.isa.Operand.Immediate;
import org.simt.execute.warp.Space;

/**
 * The memory that one thread's access may touch.
 *
 * @param space null for a generic address
 * @param unchanging whether nothing writes it while the kernel runs
 * @param strong whether other threads may rely on its order, as with a volatile or an atomic
 * @param extent null if it is not known
 */
record Footprint(
    @Nullable Space space, boolean unchanging, boolean strong, @Nullable Extent extent) {
  /** Bytes from a base, which holds what a bundle wrote, or else what it held before the block. */
  record Extent(Operand base, @Nullable Bundle writer, long offset, int bytes) {
    boolean isApartFrom(Extent other) {
      return writer == other.writer
          && base.equals(other.base)
          && (offset + bytes <= other.offset || other.offset + other.bytes <= offset);
    }
  }

  static Footprint of(Node node, Function<Operand, @Nullable Bundle> writerOf) {
    boolean strong = node.form().isStrong() || node.family() == Family.ATOMIC;
    Extent extent = null;
    // The offset of an outgoing argument counts from another place than its base.
    if (Accesses.isPlain(node) && !strong && !node.isInFrame()) {
      Address address = Accesses.address(node);
      int bytes = Accesses.bytes(node);
      extent =
          address.base() instanceof Immediate start
              ? new Extent(Immediate.of(0), null, start.bits() + address.offset(), bytes)
              : new Extent(address.base(), writerOf.apply(address.base()), address.offset(), bytes);
    }
    Space space = node.family() == Family.IMAGE ? Space.GLOBAL : node.space();
    return new Footprint(space, Accesses.readsUnchanging(node), strong, extent);
  }

  /** What the same access may touch in any lane. */
  Footprint ofWarp() {
    return space == Space.LOCAL ? this : new Footprint(space, unchanging, strong, null);
  }

  boolean mayOverlap(Footprint other) {
    if (unchanging || other.unchanging) {
      return false;
    }
    if (space != other.space) {
      return space == null || other.space == null || (strong && other.strong);
    }
    return extent == null || other.extent == null || !extent.isApartFrom(other.extent);
  }
}
