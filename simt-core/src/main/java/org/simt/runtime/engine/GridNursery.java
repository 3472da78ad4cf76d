package org.simt.runtime.engine;

import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.simt.diagnostic.Finding;
import org.simt.execute.access.ChildLauncher;
import org.simt.execute.access.CudaErrors;
import org.simt.execute.grid.LaunchRequest;
import org.simt.execute.grid.RunningGrid;
import org.simt.execute.warp.Extent;
import org.simt.execute.warp.Fault;
import org.simt.execute.warp.Grid;
import org.simt.execute.warp.Lanes;
import org.simt.execute.warp.Warp;
import org.simt.memory.store.Allocation;
import org.simt.memory.store.DeviceMemory;
import org.simt.profile.counter.Counter;
import org.simt.runtime.launch.ClusterRules;
import org.simt.runtime.launch.LaunchShape;

/** Makes the grids of one GPU, and takes the launches that their threads make. */
final class GridNursery implements ChildLauncher {
  /**
   * Grids that share a slot of the pool, or wait for their tail launches, take the host's memory.
   */
  private static final int MOST_INCOMPLETE_GRIDS = 1 << 16;

  private record Parent(RunningGrid grid, GridFamily.Member member, Map<Object, Integer> errors) {}

  private record Prepared(GridFamily family, LaunchShape child, Allocation arguments) {}

  private final Grid.Device device;
  private final DeviceMemory memory;
  private final Map<Long, Parent> running = new HashMap<>();
  private final Map<Long, Prepared> prepared = new HashMap<>();
  private final LaunchPool pool;
  private long grids;
  private long lastStream = FIRE_AND_FORGET_STREAM;

  GridNursery(Grid.Device device, DeviceMemory memory, int pendingLaunches) {
    pool = new LaunchPool(pendingLaunches);
    this.device = device;
    this.memory = memory;
  }

  void setPendingLaunches(int launches) {
    pool.setCapacity(launches);
  }

  @Override
  public int pendingLaunches() {
    return pool.capacity();
  }

  RunningGrid gridOf(LaunchRequest request) {
    return new RunningGrid(request, ++grids, device);
  }

  RunningGrid start(GridFamily.Member member) {
    RunningGrid grid = gridOf(member.start());
    running.put(grid.grid().id(), new Parent(grid, member, new HashMap<>()));
    return grid;
  }

  void ended(RunningGrid grid, boolean finished, long startCycle, long endCycle) {
    Objects.requireNonNull(running.remove(grid.grid().id()))
        .member()
        .ended(grid, finished, startCycle, endCycle);
  }

  /** Lets go of what a family that has ended left unfinished. */
  void forget(GridFamily family) {
    pool.forget(family);
    running.values().removeIf(parent -> parent.member().family() == family);
    for (Prepared launch : List.copyOf(prepared.values())) {
      if (launch.family() == family) {
        prepared.remove(launch.arguments().address());
        memory.free(launch.arguments());
      }
    }
  }

  @Override
  public long parameterBuffer(
      Warp warp, int lane, long kernel, Extent size, Extent blockSize, int sharedBytes) {
    Parent parent = parentOf(warp);
    GridFamily family = parent.member().family();
    // Every resident thread may be filling a buffer. Only buffers that are never launched are more.
    int abandoned = Math.max(0, prepared.size() - device.sms() * device.warpsPerSm() * Lanes.COUNT);
    int mostIncomplete = Math.max(MOST_INCOMPLETE_GRIDS, 2 * pool.capacity());
    if (family.incompleteGrids() + abandoned >= mostIncomplete) {
      throw new Fault(
          Finding.Kind.TRAP,
          warp,
          lane,
          "launches a kernel while %s grids are incomplete, which is the limit; end the recursion sooner, or launch fewer and larger grids"
              .formatted(mostIncomplete));
    }
    LaunchShape child = family.children.find(kernel, size, blockSize, sharedBytes);
    if (child == null || !memory.fits(parameterBytes(child))) {
      refuse(warp, lane, CudaErrors.INVALID_CONFIGURATION);
      return 0;
    } else if (ClusterRules.objection(child).isPresent()) {
      refuse(warp, lane, CudaErrors.INVALID_CLUSTER_SIZE);
      return 0;
    }
    Allocation arguments = memory.allocate("a child's arguments", parameterBytes(child));
    prepared.put(arguments.address(), new Prepared(family, child, arguments));
    return arguments.address();
  }

  @Override
  public int launch(Warp warp, int lane, long parameterBuffer, long stream) {
    Prepared launch = prepared.remove(parameterBuffer);
    if (launch == null) {
      return refuse(warp, lane, CudaErrors.INVALID_VALUE);
    }
    byte[] arguments = new byte[parameterBytes(launch.child())];
    launch.arguments().read(0, ByteBuffer.wrap(arguments));
    memory.free(launch.arguments());
    GridFamily.Member parent = parentOf(warp).member();
    Object owner =
        stream == TAIL_STREAM ? parameterBuffer : List.of(warp.grid().id(), threadOf(warp, lane));
    LaunchPool.Slot slot = pool.take(owner, parent.family());
    if (slot == null) {
      return refuse(warp, lane, CudaErrors.PENDING_COUNT_EXCEEDED);
    } else if (stream == TAIL_STREAM) {
      parent.launchTail(launch.child(), arguments, slot);
    } else {
      parent.launch(launch.child(), arguments, slot, orderOf(stream, warp, lane));
    }
    count(warp, Counter.CHILD_LAUNCHES);
    return CudaErrors.SUCCESS;
  }

  @Override
  public long newStream() {
    return ++lastStream;
  }

  @Override
  public int fail(Warp warp, int lane, int error) {
    parentOf(warp).errors().put(threadOf(warp, lane), error);
    return error;
  }

  @Override
  public int lastError(Warp warp, int lane, boolean reset) {
    Map<Object, Integer> errors = parentOf(warp).errors();
    Object thread = threadOf(warp, lane);
    return Objects.requireNonNullElse(reset ? errors.remove(thread) : errors.get(thread), 0);
  }

  /** Each block has a null stream of its own, and a stream that was created belongs to the grid. */
  private static @Nullable Object orderOf(long stream, Warp warp, int lane) {
    if (stream == FIRE_AND_FORGET_STREAM) {
      return null;
    } else if (stream == PER_THREAD_STREAM) {
      return threadOf(warp, lane);
    }
    return stream < PER_THREAD_STREAM ? List.of(warp.block().index()) : stream;
  }

  private static int parameterBytes(LaunchShape child) {
    return child.kernel().layout().sizeBytes();
  }

  private static Object threadOf(Warp warp, int lane) {
    return List.of(warp.block().index(), warp.index(), lane);
  }

  private int refuse(Warp warp, int lane, int error) {
    count(warp, Counter.CHILD_LAUNCHES_REFUSED);
    return fail(warp, lane, error);
  }

  private void count(Warp warp, Counter counter) {
    parentOf(warp).grid().counters(warp.processor().id()).add(counter, 1);
  }

  private Parent parentOf(Warp warp) {
    return Objects.requireNonNull(running.get(warp.grid().id()));
  }
}
