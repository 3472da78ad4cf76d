package org.simt.bench.exec.cuda;

import org.jspecify.annotations.Nullable;
import org.simt.runtime.Region;

/** Memory that CUDA knows of. */
public final class CudaAllocation implements Resource {
  /** What made it. */
  public enum Kind {
    DEVICE,
    PINNED,
    MANAGED,
    /** The program's own memory. */
    REGISTERED,
    /** A variable of a module. */
    VARIABLE,
    /** {@link PhysicalMemory}, at an address that the program has reserved. */
    MAPPING
  }

  // The flags of managed memory.
  public static final int ATTACH_GLOBAL = 1;
  public static final int ATTACH_HOST = 2;

  private final CudaContext context;
  private final Kind kind;
  private final Region region;
  private final long address;
  private final int flags;
  private @Nullable Lender lender;
  private @Nullable Advice advice;
  private boolean synchronizesCopies;

  /** The address is zero if the program knows it by that of its region, and has no bytes there. */
  CudaAllocation(CudaContext context, Kind kind, Region region, long address, int flags) {
    this.context = context;
    this.kind = kind;
    this.region = region;
    this.address = address;
    this.flags = flags;
    synchronizesCopies = kind == Kind.MANAGED;
  }

  public CudaContext context() {
    return context;
  }

  public Kind kind() {
    return kind;
  }

  /** Returns the bytes as kernels have them. */
  public Region region() {
    return region;
  }

  /** Returns where the program has the bytes, or zero if they are on the GPU alone. */
  public long hostAddress() {
    return kind == Kind.MAPPING ? 0 : address;
  }

  /** Returns those that it was allocated or registered with. */
  public int flags() {
    return flags;
  }

  /** Returns the address that the program knows it by. */
  public long address() {
    return address != 0 ? address : region.address();
  }

  /** Returns {@code CU_POINTER_ATTRIBUTE_SYNC_MEMOPS}, which is kept and changes nothing. */
  public boolean synchronizesCopies() {
    return synchronizesCopies;
  }

  public void setSynchronizesCopies(boolean value) {
    synchronizesCopies = value;
  }

  /** Whether it is managed memory, or a managed variable. */
  public boolean isManaged() {
    return hostAddress() != 0 && kind != Kind.PINNED && kind != Kind.REGISTERED;
  }

  public Advice advice() {
    if (advice == null) {
      advice = new Advice();
    }
    return advice;
  }

  /** Returns null if it is its context's. */
  public @Nullable Lender lender() {
    return lender;
  }

  @Override
  public void release() {
    if (lender == null) {
      discard();
    } else {
      lender.takeBack(this);
    }
  }

  void setLender(Lender lender) {
    context.disown(this);
    this.lender = lender;
  }

  /** Frees it, whoever has lent it. */
  void discard() {
    context.disown(this);
    context.process().allocations().remove(this);
    if (kind != Kind.VARIABLE) {
      region.release();
    }
  }
}
