package org.simt.bench.exec.cuda;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.simt.bench.exec.channel.Pointer;
import org.simt.runtime.Region;

/**
 * The memory under some rows: all within one allocation or within mappings that touch, or else the
 * program's own.
 *
 * @param regions in order; none for the program's own, pageable memory
 */
record Place(List<Region> regions, Pointer start, boolean onHost) implements Copy.End {
  /** Refuses rows that leave their allocation, or the program's memory. */
  static Place of(CudaProcess process, Rows rows, Box box, boolean written) {
    long bytes = rows.spanOf(box);
    Pointer start = process.memory().at(rows.address());
    CudaAllocation owner = process.allocations().find(rows.address());
    if (owner == null) {
      process.memory().require(rows.address(), bytes, written);
      return new Place(List.of(), start, true);
    }
    long offset = rows.address() - owner.address();
    List<Region> all = new ArrayList<>(List.of(owner.region()));
    for (long size = owner.region().sizeBytes(); size - offset < bytes; ) {
      CudaAllocation next = process.allocations().startingAt(owner.address() + size);
      CudaError.INVALID_VALUE.unless(owner.kind() == CudaAllocation.Kind.MAPPING);
      all.add(CudaError.INVALID_VALUE.ifNull(next).region());
      size += all.get(all.size() - 1).sizeBytes();
    }
    return new Place(parts(all, offset, bytes), start, owner.hostAddress() != 0);
  }

  /** Returns the first of its regions, or null. */
  @Override
  public @Nullable Region region() {
    return regions.isEmpty() ? null : regions.get(0);
  }

  /** Returns the parts of its regions that hold some of its bytes. */
  List<Region> parts(long offset, long bytes) {
    return parts(regions, offset, bytes);
  }

  @Override
  public @Nullable Region checkedPart(Box box) {
    Region region = region();
    return region == null || (regions.size() == 1 && region.sizeBytes() == box.bytes())
        ? region
        : region.part(0, 0);
  }

  @Override
  public void read(long offset, ByteBuffer target) {
    if (regions.isEmpty()) {
      start.memory().read(start.address() + offset, target);
    }
    for (Region part : parts(offset, target.remaining())) {
      part.read(take(target, part));
    }
  }

  @Override
  public void write(long offset, ByteBuffer source) {
    if (regions.isEmpty()) {
      start.memory().write(start.address() + offset, source);
    }
    for (Region part : parts(offset, source.remaining())) {
      part.write(take(source, part));
    }
  }

  private static List<Region> parts(List<Region> regions, long offset, long bytes) {
    List<Region> parts = new ArrayList<>(1);
    long start = 0;
    for (Region region : regions) {
      long from = Math.max(0, offset - start);
      long to = Math.min(region.sizeBytes(), offset + bytes - start);
      if (from < to) {
        parts.add(region.part(from, to - from));
      }
      start += region.sizeBytes();
    }
    return parts;
  }

  /** Consumes as much of a buffer as a region holds, and returns that. */
  private static ByteBuffer take(ByteBuffer buffer, Region region) {
    ByteBuffer taken = buffer.slice(buffer.position(), (int) region.sizeBytes());
    buffer.position(buffer.position() + taken.capacity());
    return taken.order(buffer.order());
  }
}
