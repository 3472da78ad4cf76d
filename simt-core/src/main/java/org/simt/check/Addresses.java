package org.simt.check;

import org.jspecify.annotations.Nullable;
import org.simt.execute.access.AccessFaults;
import org.simt.execute.program.Program;
import org.simt.execute.program.Target;
import org.simt.execute.warp.ClusterLayout;
import org.simt.execute.warp.MemoryAccess;
import org.simt.execute.warp.Registers;
import org.simt.execute.warp.Space;
import org.simt.execute.warp.Warp;
import org.simt.memory.store.Allocation;
import org.simt.memory.store.DeviceMemory;

/** Relates a lane's address to the buffer or the variable that the user knows. */
final class Addresses {
  private final DeviceMemory memory;
  private final @Nullable Target[] targets;

  Addresses(Program program, DeviceMemory memory) {
    this.memory = memory;
    targets = new Target[program.instructions().size()];
    program.targets().forEach((pc, target) -> targets[pc] = target);
  }

  /** As in {@code offset 16 of tile}. */
  String describe(Warp warp, int pc, MemoryAccess access, int lane) {
    long address = access.address(lane);
    Target target = access.space == Space.GLOBAL ? null : targetOf(pc, access);
    return target == null
        ? describe(warp, access.space, access.rank, address)
        : "offset "
            + (address - startOf(target, warp, lane))
            + " of "
            + target.name()
            + whose(warp, access.space, access.rank);
  }

  /** The same for an address that was not traced to a variable. */
  String describe(Warp warp, Space space, int rank, long address) {
    Allocation buffer = space == Space.GLOBAL ? memory.find(address, 1) : null;
    String whose = whose(warp, space, rank);
    return buffer != null
        ? "offset " + (address - buffer.address()) + " of " + buffer.name()
        : "offset "
            + address
            + " of "
            + (whose.isEmpty() ? AccessFaults.nameOf(space) : "shared memory" + whose);
  }

  private static String whose(Warp warp, Space space, int rank) {
    if (space != Space.SHARED || warp.block().cluster().size() == 1) {
      return "";
    }
    ClusterLayout clusters = warp.grid().clusters();
    long owner = clusters.blockOf(clusters.clusterOf(warp.block().index()), rank);
    return " in block " + warp.grid().size().describe(owner);
  }

  /** Whether it takes a look at each lane to know that the access stays within its variable. */
  boolean mayOverrun(Warp warp, int pc, MemoryAccess access) {
    Target target = targetOf(pc, access);
    return target != null
        && (target.isInFrame()
            || access.lowest() < target.address()
            || access.highest() + access.bytes > target.address() + sizeOf(target, warp));
  }

  /** What a lane does outside the variable that its address was derived from, if anything. */
  @Nullable String overrun(Warp warp, int pc, MemoryAccess access, int lane) {
    Target target = targetOf(pc, access);
    if (target == null) {
      return null;
    }
    long offset = (int) access.address(lane) - startOf(target, warp, lane);
    long size = sizeOf(target, warp);
    if (access.keepsTo(lane, offset, size)) {
      return null;
    }
    String text = AccessFaults.outside(access, offset, target.name(), size);
    return target.isDynamic() ? text + ", and the launch's dynamic shared memory" : text;
  }

  private @Nullable Target targetOf(int pc, MemoryAccess access) {
    Target target = targets[pc];
    return target != null && target.space() == access.space ? target : null;
  }

  private static long startOf(Target target, Warp warp, int lane) {
    return target.address()
        + (target.isInFrame() ? warp.registers().wide(Registers.FRAME_POINTER)[lane] : 0);
  }

  private static long sizeOf(Target target, Warp warp) {
    return target.isDynamic() ? warp.grid().sharedBytes() - target.address() : target.sizeBytes();
  }
}
