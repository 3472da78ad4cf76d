package org.simt.bench.workload.spec;

import org.simt.bench.io.yaml.Place;
import org.simt.bench.workload.data.ElementType;
import org.simt.bench.workload.data.Fill;

/**
 * A buffer in global memory, or one of the module's variables, with its first contents.
 *
 * @param address where it must lie; zero for anywhere
 */
public record BufferSpec(
    String name, ElementType type, long count, Fill fill, long address, Place place) {
  /** The size of the whole buffer. */
  public long bytes() {
    return count * type.bytes();
  }

  /** This buffer with another length. */
  public BufferSpec withCount(long count) {
    return new BufferSpec(name, type, count, fill, address, place);
  }
}
