package org.simt.runtime.system;

import java.util.List;
import java.util.concurrent.atomic.AtomicLongArray;
import org.jspecify.annotations.Nullable;
import org.simt.execute.grid.RemoteMemory;
import org.simt.execute.warp.Lanes;
import org.simt.execute.warp.MemoryAccess;
import org.simt.memory.cache.Lines;
import org.simt.memory.store.Allocation;
import org.simt.memory.store.DeviceMemory;
import org.simt.profile.counter.Counter;
import org.simt.profile.counter.CounterTable;
import org.simt.timing.chip.MemoryHierarchy;

/** Times what one GPU's kernels read and write outside its DRAM. */
final class FarAccesses implements RemoteMemory {
  private final Device gpu;
  private final DeviceMemory host;
  private final List<Device> devices;
  private final AtomicLongArray lastCycles = new AtomicLongArray(MemoryHierarchy.GRID_TAGS);

  FarAccesses(Device gpu, DeviceMemory host, List<Device> devices) {
    this.gpu = gpu;
    this.host = host;
    this.devices = devices;
  }

  @Override
  public boolean exists() {
    return devices.size() > 1 || host.availableBytes() < host.capacityBytes();
  }

  @Override
  public boolean holds(MemoryAccess access) {
    Allocation last = null;
    for (int rest = access.lanes; rest != 0; rest &= rest - 1) {
      Allocation allocation = gpu.memory().find(access.address(Lanes.first(rest)), 1);
      if (allocation == null
          || allocation.home() == gpu.memory()
          || (allocation != last && gpu.unified.holds(allocation))) {
        return false;
      }
      last = allocation;
    }
    return true;
  }

  @Override
  public long reach(
      MemoryAccess access,
      int sectors,
      long cycle,
      int gridTag,
      CounterTable counters,
      int pc,
      Runnable turn) {
    DeviceMemory own = gpu.memory();
    Allocation only = own.find(access.lowest(), access.highest() - access.lowest() + 1);
    if (only != null && only.home() == own) {
      return 0;
    }
    long now = gpu.clock().timeOf(cycle);
    long done = now;
    DeviceMemory far = null;
    int farLanes = 0;
    for (int rest = access.lanes, alike; rest != 0; rest &= ~alike) {
      long address = access.address(Lanes.first(rest));
      Allocation allocation = only != null ? only : own.find(address, 1);
      alike = Integer.lowestOneBit(rest);
      if (allocation == null || allocation.home() == own) {
        continue;
      }
      if (gpu.unified.holds(allocation)) {
        long arrival = gpu.unified.arrivalAt(gpu, allocation, address);
        if (arrival == UnifiedMemory.ABSENT) {
          turn.run();
          arrival = gpu.unified.touch(allocation, address, gpu, now, counters, pc);
        }
        done = Math.max(done, arrival);
        if (only != null && gpu.unified.isOnePage(only, access.lowest(), access.highest())) {
          alike = rest;
        }
      } else {
        alike = only != null ? rest : alike;
        far = allocation.home();
        farLanes += Integer.bitCount(alike);
      }
    }
    if (far != null && sectors > 0) {
      turn.run();
      int bytes = Lines.SECTOR_BYTES * sectors * farLanes / Integer.bitCount(access.lanes);
      counters.add(pc, Counter.REMOTE_BYTES, bytes);
      boolean sends =
          access.kind == MemoryAccess.Kind.STORE || access.kind == MemoryAccess.Kind.REDUCTION;
      Route route = sends ? Device.route(gpu, ownerOf(far)) : Device.route(ownerOf(far), gpu);
      done = Math.max(done, route.carry(now, bytes) + route.latency());
    }
    if (done == now) {
      return 0;
    }
    long doneCycle = gpu.clock().cycleAt(done);
    if (doneCycle > lastCycles.get(gridTag)) {
      lastCycles.accumulateAndGet(gridTag, doneCycle, Math::max);
    }
    return doneCycle;
  }

  @Override
  public long takeLastCycle(int gridTag) {
    return lastCycles.getAndSet(gridTag, 0);
  }

  private @Nullable Device ownerOf(DeviceMemory memory) {
    for (int i = 0; i < devices.size(); i++) {
      if (devices.get(i).memory() == memory) {
        return devices.get(i);
      }
    }
    return null;
  }
}
