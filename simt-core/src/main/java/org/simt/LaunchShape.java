package org.simt;

import java.util.List;
import org.simt.diagnostic.InvalidInputException;
import org.simt.execute.warp.Extent;
import org.simt.execute.warp.Lanes;
import org.simt.scheduler.occupancy.Limiter;
import org.simt.scheduler.occupancy.Occupancy;
import org.simt.scheduler.occupancy.SmResources;

/** The rules that CUDA, the kernel and the GPU set for the shape of a launch. */
final class LaunchShape {
  private static final int MOST_BLOCKS_IN_Y_OR_Z = 65_535;
  private static final int MOST_THREADS_IN_X_OR_Y = 1024;
  private static final int MOST_THREADS_IN_Z = 64;

  private LaunchShape() {}

  static Extent grid(int x, int y, int z) {
    return new Extent(
        inRange("grid", 'x', x, Integer.MAX_VALUE),
        inRange("grid", 'y', y, MOST_BLOCKS_IN_Y_OR_Z),
        inRange("grid", 'z', z, MOST_BLOCKS_IN_Y_OR_Z));
  }

  static Extent block(int x, int y, int z) {
    return new Extent(
        inRange("block", 'x', x, MOST_THREADS_IN_X_OR_Y),
        inRange("block", 'y', y, MOST_THREADS_IN_X_OR_Y),
        inRange("block", 'z', z, MOST_THREADS_IN_Z));
  }

  /** Returns the most threads that a block of this kernel can have. */
  static int largestBlock(Kernel kernel, int registers) {
    SmResources sm = kernel.module().gpu().smResources();
    int threads = (int) Math.min(sm.maxBlockThreads(), declaredThreads(kernel));
    while (threads > 0 && Occupancy.of(sm, threads, registers, 0).blocksPerSm() == 0) {
      threads = (threads - 1) / Lanes.COUNT * Lanes.COUNT;
    }
    return threads;
  }

  /** Refuses a block that the kernel does not allow, or that no SM can hold. */
  static void requireFit(Kernel kernel, Extent block, int registers, Occupancy occupancy) {
    List<Integer> required = kernel.function().tuning().values("reqntid");
    if (!required.isEmpty() && !extentOf(required).equals(block)) {
      throw refuse(
          kernel, "it requires a block of " + show(extentOf(required)) + ", not " + show(block));
    }
    if (block.count() > declaredThreads(kernel)) {
      throw refuse(
          kernel,
          "its launch bounds allow %s threads a block, not %s"
              .formatted(declaredThreads(kernel), block.count()));
    }
    if (occupancy.blocksPerSm() == 0) {
      throw refuse(kernel, shortage(kernel, block.count(), registers, occupancy));
    }
  }

  /** Refuses a cooperative grid whose blocks cannot all be resident at once. */
  static void requireResident(Kernel kernel, Extent grid, Occupancy occupancy) {
    int sms = kernel.module().gpu().config().smCount();
    long room = (long) sms * occupancy.blocksPerSm();
    if (grid.count() > room) {
      throw refuse(
          kernel,
          "a cooperative grid must be resident at once, and %s SMs hold %s of its %s blocks"
              .formatted(sms, room, grid.count()));
    }
  }

  private static String shortage(Kernel kernel, long threads, int registers, Occupancy occupancy) {
    SmResources sm = kernel.module().gpu().smResources();
    if (occupancy.limit(Limiter.WARPS) == 0) {
      return "a block may have %s threads, not %s"
          .formatted(Math.min(sm.maxBlockThreads(), sm.maxWarps() * Lanes.COUNT), threads);
    } else if (occupancy.limit(Limiter.SHARED_MEMORY) == 0) {
      return "a block needs %s bytes of shared memory, %s of them for the driver, and an SM has %s"
          .formatted(
              occupancy.allocatedSharedBytesPerBlock(), sm.reservedSharedBytes(), sm.sharedBytes());
    } else if (registers > sm.maxThreadRegisters()) {
      return "a thread may have " + sm.maxThreadRegisters() + " registers, not " + registers;
    }
    return "%s threads of %s registers do not fit an SM's %s; use at most %s threads, or cap the registers"
        .formatted(threads, registers, sm.registers(), largestBlock(kernel, registers));
  }

  private static long declaredThreads(Kernel kernel) {
    List<Integer> required = kernel.function().tuning().values("reqntid");
    List<Integer> bound =
        required.isEmpty() ? kernel.function().tuning().values("maxntid") : required;
    return bound.isEmpty() ? Long.MAX_VALUE : extentOf(bound).count();
  }

  private static Extent extentOf(List<Integer> sizes) {
    return new Extent(
        sizes.get(0), sizes.size() > 1 ? sizes.get(1) : 1, sizes.size() > 2 ? sizes.get(2) : 1);
  }

  private static String show(Extent extent) {
    return extent.x() + " x " + extent.y() + " x " + extent.z();
  }

  private static int inRange(String what, char axis, int size, int most) {
    if (size < 1 || size > most) {
      throw new InvalidInputException(
          "a %s's size in %s must be from 1 to %s, not %s".formatted(what, axis, most, size));
    }
    return size;
  }

  private static InvalidInputException refuse(Kernel kernel, String reason) {
    return new InvalidInputException("cannot launch " + kernel.name() + ": " + reason);
  }
}
