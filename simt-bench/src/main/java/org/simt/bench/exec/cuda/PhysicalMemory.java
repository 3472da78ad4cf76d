package org.simt.bench.exec.cuda;

import java.nio.ByteBuffer;
import org.simt.runtime.Placement;
import org.simt.runtime.Region;

/** What {@code cuMemCreate} makes. It lasts for as long as the program holds it or it is mapped. */
public final class PhysicalMemory extends Handle {
  final CudaContext home;
  final Region region;
  final References references;

  private final ByteBuffer properties;
  private long heldByProgram;

  public PhysicalMemory(CudaProcess process, int device, long bytes, ByteBuffer properties) {
    this(
        process.primary(device),
        Allocations.allocate(process.primary(device), Placement.DEVICE, bytes),
        properties);
  }

  private PhysicalMemory(CudaContext home, Region region, ByteBuffer properties) {
    super(home.process());
    this.home = home;
    this.region = region;
    this.properties = properties;
    references =
        new References(
            () -> {
              release();
              region.release();
            });
  }

  /** Returns the {@code CUmemAllocationProp} that it was made with. */
  public ByteBuffer properties() {
    return properties;
  }

  /** Returns its handle, which the program now holds once more. */
  public long retain() {
    heldByProgram++;
    references.retain(1);
    return value();
  }

  public void letGo() {
    CudaError.INVALID_VALUE.unless(heldByProgram > 0);
    heldByProgram--;
    references.release(1);
  }
}
