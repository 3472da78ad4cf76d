package org.simt.memory.store;

/** Some bytes of the machine's address space. */
public record Span(long address, long bytes) {
  /** Stands for pageable memory of the host, which no GPU can address. */
  public static final Span NONE = new Span(0, 0);

  public long end() {
    return address + bytes;
  }

  public boolean overlaps(Span other) {
    return Math.max(address, other.address) < Math.min(end(), other.end());
  }
}
