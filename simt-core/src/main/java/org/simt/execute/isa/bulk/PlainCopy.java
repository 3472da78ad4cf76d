package org.simt.execute.isa.bulk;

import static org.simt.execute.warp.BulkCopy.CHUNK_BYTES;

import org.jspecify.annotations.Nullable;
import org.simt.execute.isa.Decoder;
import org.simt.execute.isa.PtxType;
import org.simt.execute.isa.memory.AddressOperand;
import org.simt.execute.warp.BulkCopy;
import org.simt.execute.warp.BulkCopy.Route;
import org.simt.execute.warp.Cluster;
import org.simt.execute.warp.Registers;
import org.simt.execute.warp.Warp;

/** A bulk copy of one run of bytes. */
final class PlainCopy extends CopyOperation {
  /** The machine instruction has 16 bits for the number of chunks. */
  private static final int MAX_BYTES = 0xffff * CHUNK_BYTES;

  private final AddressOperand far;
  private final int size;
  private final @Nullable Reduction reduction;

  PlainCopy(Decoder decoder) {
    super(decoder, 3);
    far = AddressOperand.decode(decoder, farPosition());
    size = decoder.word(route == Route.PREFETCH ? 1 : 2, PtxType.U32);
    reduction = takeReduce(decoder) ? Reduction.decode(decoder) : null;
  }

  @Override
  void cut(Warp warp, BulkCopy copy, int sharedOffset) {
    long address = far.of(warp.registers(), copy.lane);
    int bytes = warp.registers().word(size)[copy.lane];
    long unsigned = Integer.toUnsignedLong(bytes);
    if (bytes % CHUNK_BYTES != 0) {
      throw misaligned(
          warp, copy, "copies " + unsigned + " bytes in bulk; that must be a multiple of 16");
    }
    if (route == Route.PREFETCH) {
      bytes &= MAX_BYTES;
    } else {
      requireShared(warp, copy, "a bulk copy", sharedOffset, unsigned, CHUNK_BYTES);
    }
    if (route == Route.SEND) {
      if (!warp.grid().explicitCluster()) {
        throw illegal(warp, copy, "copies between blocks, which takes a launch with clusters");
      }
      requireOwnBlock(warp, copy, (int) address);
      address = Cluster.offsetOf((int) address);
      requireShared(warp, copy, "a bulk copy", (int) address, bytes, CHUNK_BYTES);
    } else if (address % CHUNK_BYTES != 0) {
      String what = "has a bulk copy at global address 0x%x; align it to 16 bytes";
      throw misaligned(warp, copy, what.formatted(address));
    }
    copy.mapAddress = BulkCopy.NO_MAP;
    copy.clear(0);
    copy.add(
        address,
        route == Route.PREFETCH ? (int) address % BulkCopy.LINE_BYTES : sharedOffset,
        bytes);
  }

  @Override
  boolean sameFarEnd(Registers registers, int lane, int other) {
    return far.of(registers, lane) == far.of(registers, other)
        && registers.word(size)[lane] == registers.word(size)[other];
  }

  @Override
  @Nullable Reduction reduction(Warp warp, BulkCopy copy) {
    return reduction;
  }
}
