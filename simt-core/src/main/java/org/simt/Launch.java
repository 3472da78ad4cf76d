package org.simt;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.simt.diagnostic.InvalidInputException;
import org.simt.diagnostic.KernelFaultException;
import org.simt.execute.warp.Extent;
import org.simt.execute.warp.Lanes;
import org.simt.observe.KernelObserver;
import org.simt.profile.Profile;
import org.simt.runtime.system.Span;
import org.simt.scheduler.occupancy.Occupancy;

/**
 * How to launch a kernel. It is immutable: each option returns a new launch, so one can be kept and
 * run many times.
 *
 * <p>There is one argument for each parameter: a {@link DeviceArray} for a pointer or a Java array,
 * a {@link Struct}, or any {@link Number}, which is converted to the parameter's type if it fits.
 */
public final class Launch {
  // The default budget is far beyond a kernel that ends, and soon spent by a small one that does
  // not.
  private static final long DEFAULT_BUDGET_PER_WARP = 10_000_000;
  private static final long LEAST_DEFAULT_BUDGET = 1_000_000_000;
  private static final long MOST_DEFAULT_BUDGET = 100_000_000_000L;

  // Only a copy that has not yet been returned is ever changed.
  final Kernel kernel;
  final Extent grid;
  Extent block = new Extent(1, 1, 1);
  int dynamicSharedBytes;
  int statedRegisters;
  boolean cooperative;
  boolean functional;
  boolean checked;
  String label;
  long budget;
  ProgressListener progress = (finishedBlocks, blocks) -> {};
  List<KernelObserver> observers = List.of();

  Launch(Kernel kernel, Extent grid) {
    this.kernel = kernel;
    this.grid = grid;
    label = kernel.name();
  }

  /** Sets the threads of a block. Without this, a block has one. */
  public Launch block(int x) {
    return block(x, 1, 1);
  }

  /** Sets the threads of a two-dimensional block. */
  public Launch block(int x, int y) {
    return block(x, y, 1);
  }

  /** Sets the threads of a three-dimensional block. */
  public Launch block(int x, int y, int z) {
    Launch copy = copy();
    copy.block = LaunchShape.block(x, y, z);
    return copy;
  }

  /** Sets the size of each block's {@code extern __shared__} memory. */
  public Launch dynamicSharedBytes(int bytes) {
    Launch copy = copy();
    copy.dynamicSharedBytes = (int) atLeast(0, bytes, "dynamic shared memory");
    return copy;
  }

  /**
   * States the registers a thread, as {@code ptxas -v} reports them, in place of the estimate. They
   * set the occupancy and never cause spills; for those, see {@link Kernel#maxRegisters}.
   */
  public Launch registers(int registers) {
    Launch copy = copy();
    copy.statedRegisters = (int) atLeast(1, registers, "the registers of a thread");
    return copy;
  }

  /** Makes every block resident at once, so that the whole grid can synchronise. */
  public Launch cooperative() {
    Launch copy = copy();
    copy.cooperative = true;
    return copy;
  }

  /** Sets what profiles and the timeline call this launch, in place of the kernel's name. */
  public Launch label(String label) {
    Launch copy = copy();
    copy.label = label;
    return copy;
  }

  /** Computes results and counts instructions only. That is faster, and takes no simulated time. */
  public Launch functional() {
    Launch copy = copy();
    copy.functional = true;
    return copy;
  }

  /**
   * Looks for bugs, with the kernel {@linkplain Kernel#unoptimized as written}. They are reported
   * in {@link Profile#findings}, and none is thrown.
   */
  public Launch checked() {
    Launch copy = copy();
    copy.checked = true;
    return copy;
  }

  /**
   * Stops the launch soon after so many warp instructions, and leaves its profile {@linkplain
   * Profile#isPartial partial}. The default is 10 million for each warp of the grid, but at least 1
   * and at most 100 billion.
   */
  public Launch instructionBudget(long warpInstructions) {
    Launch copy = copy();
    copy.budget = atLeast(1, warpInstructions, "the instruction budget");
    return copy;
  }

  /** Reports progress many times a second of host time. */
  public Launch onProgress(ProgressListener listener) {
    Launch copy = copy();
    copy.progress = listener;
    return copy;
  }

  /** Adds an observer. */
  public Launch observe(KernelObserver observer) {
    List<KernelObserver> all = new ArrayList<>(observers);
    all.add(observer);
    Launch copy = copy();
    copy.observers = List.copyOf(all);
    return copy;
  }

  /** Returns how many of this launch's blocks fit an SM, and what limits them. Nothing is run. */
  public Occupancy occupancy() {
    long sharedBytes = (long) kernel.staticSharedBytes() + dynamicSharedBytes;
    return Occupancy.of(
        kernel.module().gpu().smResources(),
        (int) block.count(),
        effectiveRegisters(),
        (int) Math.min(sharedBytes, Integer.MAX_VALUE));
  }

  /**
   * Runs the kernel, after all that is in its GPU's streams, and waits for it. Interrupting the
   * thread stops it, with a {@link java.util.concurrent.CancellationException}.
   *
   * @throws InvalidInputException if the arguments are wrong, or the launch does not fit the GPU
   * @throws KernelFaultException if the kernel faults or deadlocks, unless it is {@link #checked}
   */
  public Profile launch(@Nullable Object... arguments) {
    return queue(arguments).profile();
  }

  /** Runs the kernel as {@link #launch} does, but returns a fault in a partial profile. */
  public Profile tryLaunch(@Nullable Object... arguments) {
    return queue(arguments).tryProfile();
  }

  private QueuedLaunch queue(@Nullable Object[] arguments) {
    Gpu gpu = kernel.module().gpu();
    QueuedLaunch queued = new QueuedLaunch(this, arguments, false);
    gpu.host().submitBehindAll(queued.task(), gpu, Span.NONE);
    return queued;
  }

  /** Returns a launch that one of this launch's threads makes, which is watched as this one is. */
  Launch child(Kernel child, Extent size, Extent blockSize, int sharedBytes) {
    Launch launch =
        child
            .grid(size.x(), size.y(), size.z())
            .block(blockSize.x(), blockSize.y(), blockSize.z())
            .dynamicSharedBytes(sharedBytes);
    launch.checked = checked;
    launch.budget = effectiveBudget();
    launch.observers = observers;
    return launch;
  }

  long effectiveBudget() {
    double warps = grid.count() * Math.ceil((double) block.count() / Lanes.COUNT);
    long scaled = (long) Math.min(warps * DEFAULT_BUDGET_PER_WARP, (double) MOST_DEFAULT_BUDGET);
    return budget > 0 ? budget : Math.max(scaled, LEAST_DEFAULT_BUDGET);
  }

  int effectiveRegisters() {
    return statedRegisters > 0 ? statedRegisters : kernel.registers();
  }

  private Launch copy() {
    Launch copy = new Launch(kernel, grid);
    copy.block = block;
    copy.dynamicSharedBytes = dynamicSharedBytes;
    copy.statedRegisters = statedRegisters;
    copy.cooperative = cooperative;
    copy.functional = functional;
    copy.checked = checked;
    copy.label = label;
    copy.budget = budget;
    copy.progress = progress;
    copy.observers = observers;
    return copy;
  }

  private static long atLeast(long least, long value, String what) {
    if (value < least) {
      throw new InvalidInputException(what + " must be at least " + least + ", not " + value);
    }
    return value;
  }
}
