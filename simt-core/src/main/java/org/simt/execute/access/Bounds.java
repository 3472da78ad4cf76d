package org.simt.execute.access;

import org.simt.diagnostic.Finding;
import org.simt.execute.warp.Lanes;
import org.simt.execute.warp.MemoryAccess;
import org.simt.execute.warp.MemoryAccess.Kind;
import org.simt.execute.warp.Space;
import org.simt.execute.warp.Warp;
import org.simt.memory.store.Allocation;
import org.simt.memory.store.DeviceMemory;

/** Decides which lanes may make their access. Nearly always one test settles it for all of them. */
final class Bounds {
  private final DeviceMemory memory;

  Bounds(DeviceMemory memory) {
    this.memory = memory;
  }

  boolean admit(Warp warp, MemoryAccess access) {
    long lowest = access.lowest();
    long span = access.highest() - lowest + access.bytes;
    return (access.isAligned() && span > 0 && holds(warp, access, lowest, span))
        || admitByLane(warp, access);
  }

  private boolean holds(Warp warp, MemoryAccess access, long address, long bytes) {
    if (access.space == Space.GLOBAL) {
      return memory.find(address, bytes) != null;
    }
    return address >= 0 && address <= sizeOf(warp, access) - bytes && permits(access);
  }

  private boolean admitByLane(Warp warp, MemoryAccess access) {
    int admitted = access.lanes;
    for (int rest = access.lanes; rest != 0; rest &= rest - 1) {
      int lane = Lanes.first(rest);
      // Outside global memory an address is 32 bits wide, and its arithmetic wraps.
      long address =
          access.space == Space.GLOBAL ? access.address(lane) : (int) access.address(lane);
      access.addresses[lane] = address;
      if (!admitLane(warp, access, lane, address)) {
        admitted &= ~(1 << lane);
      }
    }
    if (admitted != 0) {
      access.setAddresses(access.addresses, 0, admitted);
    }
    return admitted != 0;
  }

  private boolean admitLane(Warp warp, MemoryAccess access, int lane, long address) {
    if ((address & (access.bytes - 1)) != 0) {
      warp.fault(Finding.Kind.MISALIGNED, lane, AccessFaults.misaligned(memory, access, address));
      return false;
    }
    if (keepsToBounds(warp, access, lane, address)) {
      return true;
    }
    String what;
    if (access.space == Space.GLOBAL) {
      what = AccessFaults.outsideGlobal(memory, access, address);
    } else if (permits(access)) {
      what = AccessFaults.outsideSpace(access, address, sizeOf(warp, access));
    } else {
      what = AccessFaults.forbidden(access);
    }
    warp.fault(Finding.Kind.OUT_OF_BOUNDS, lane, what);
    return false;
  }

  private boolean keepsToBounds(Warp warp, MemoryAccess access, int lane, long address) {
    if (access.space != Space.GLOBAL) {
      return permits(access) && access.keepsTo(lane, address, sizeOf(warp, access));
    }
    Allocation buffer = memory.find(address, 1);
    return buffer != null && access.keepsTo(lane, address - buffer.address(), buffer.sizeBytes());
  }

  private static boolean permits(MemoryAccess access) {
    return access.space == Space.SHARED
        || access.kind == Kind.LOAD
        || (access.space == Space.LOCAL && access.kind == Kind.STORE);
  }

  private static int sizeOf(Warp warp, MemoryAccess access) {
    if (access.space == Space.SHARED) {
      return warp.grid().sharedBytes();
    }
    if (access.space == Space.LOCAL) {
      boolean onlyVariables =
          warp.paths().depth() == 0 && !access.passesArguments && !access.spills;
      return onlyVariables ? warp.grid().variableBytes() : LocalMemory.MAX_BYTES;
    }
    return SmMemory.flatSpace(warp, access.space).length * Integer.BYTES;
  }
}
