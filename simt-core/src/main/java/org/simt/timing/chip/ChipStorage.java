package org.simt.timing.chip;

import java.util.ArrayList;
import java.util.List;
import org.simt.config.GpuConfig;
import org.simt.execute.access.DeviceRuntime;
import org.simt.execute.access.WindowBoundary;
import org.simt.timing.sm.SmStorage;

/** What a chip keeps from one launch to the next: its caches, registers and logs. */
public final class ChipStorage {
  final MemoryHierarchy memory;
  final WindowBoundary boundary;
  private final List<SmStorage> sms = new ArrayList<>();

  public ChipStorage(GpuConfig config, GpuPolicies policies, DeviceRuntime runtime) {
    memory = new MemoryHierarchy(config, policies);
    boundary = new WindowBoundary(runtime);
  }

  /** Empties every cache. No launch may be running. */
  public void flushCaches() {
    memory.flush();
  }

  SmStorage ofSm(int id) {
    // The boundary orders SMs as their views were made.
    while (sms.size() <= id) {
      sms.add(new SmStorage(boundary.newView()));
    }
    return sms.get(id);
  }

  /** While the GPU is idle: has its SMs run at a fraction of their usual clock. */
  public void setClockFraction(double fraction) {
    memory.setClockFraction(fraction);
  }
}
