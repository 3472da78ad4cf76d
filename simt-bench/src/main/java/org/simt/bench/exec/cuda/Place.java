package org.simt.bench.exec.cuda;

import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;
import org.simt.bench.exec.channel.Pointer;
import org.simt.runtime.Backing;
import org.simt.runtime.Region;

/**
 * The memory under some rows: all within one allocation, or else the program's own.
 *
 * @param region null for the program's own, pageable memory
 */
record Place(@Nullable Region region, Pointer start, boolean onHost) implements Backing {
  /** Refuses rows that leave their allocation, or the program's memory. */
  static Place of(CudaProcess process, Rows rows, Box box, boolean written) {
    long bytes = rows.spanOf(box);
    Pointer start = process.memory().at(rows.address());
    CudaAllocation owner = process.allocations().find(rows.address());
    if (owner == null) {
      process.memory().require(rows.address(), bytes, written);
      return new Place(null, start, true);
    }
    long offset = rows.address() - owner.address();
    CudaError.INVALID_VALUE.unless(bytes <= owner.region().sizeBytes() - offset);
    return new Place(owner.region().part(offset, bytes), start, owner.hostAddress() != 0);
  }

  /** What the checker takes a box here to be. It cannot be told of the gaps between rows. */
  @Nullable Region checkedPart(Box box) {
    return region == null || region.sizeBytes() == box.bytes() ? region : region.part(0, 0);
  }

  @Override
  public void read(long offset, ByteBuffer target) {
    if (region == null) {
      start.memory().read(start.address() + offset, target);
    } else {
      region.part(offset, target.remaining()).read(target);
    }
  }

  @Override
  public void write(long offset, ByteBuffer source) {
    if (region == null) {
      start.memory().write(start.address() + offset, source);
    } else {
      region.part(offset, source.remaining()).write(source);
    }
  }
}
