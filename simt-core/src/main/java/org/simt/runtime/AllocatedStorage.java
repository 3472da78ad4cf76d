package org.simt.runtime;

import java.nio.ByteBuffer;
import org.simt.memory.store.Allocation;

/** Memory that the user allocated. */
final class AllocatedStorage implements Storage {
  private final Context context;
  private final Allocation allocation;
  private final Placement placement;
  private boolean namedByUser;

  AllocatedStorage(Context context, Allocation allocation, Placement placement) {
    this.placement = placement;
    this.context = context;
    this.allocation = allocation;
  }

  @Override
  public Context context() {
    return context;
  }

  @Override
  public Placement placement() {
    return placement;
  }

  @Override
  public String name() {
    return allocation.name();
  }

  @Override
  public void rename(String name) {
    allocation.rename(name);
    namedByUser = true;
  }

  @Override
  public void suggestName(String name) {
    if (!namedByUser) {
      allocation.rename(name);
    }
  }

  @Override
  public long address() {
    return allocation.address();
  }

  @Override
  public long sizeBytes() {
    return allocation.sizeBytes();
  }

  @Override
  public void write(long offset, ByteBuffer source) {
    allocation.write(offset, source);
  }

  @Override
  public void read(long offset, ByteBuffer target) {
    allocation.read(offset, target);
  }

  @Override
  public void clear() {
    allocation.clear();
  }

  @Override
  public void mirror(Backing backing) {
    allocation.mirror(backing::read, backing::write, backing::isStill);
    context.host().unified().startOnHost(allocation);
  }

  @Override
  public void free() {
    context.host().awaitAll();
    release();
  }

  @Override
  public void release() {
    context.pool().release(allocation);
  }

  @Override
  public boolean isFreed() {
    return allocation.isFreed();
  }
}
