package org.simt.runtime.engine;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.simt.diagnostic.Finding;
import org.simt.execute.access.DeviceRuntime;
import org.simt.execute.access.SmMemory;
import org.simt.execute.grid.Changes;
import org.simt.execute.grid.Livelock;
import org.simt.execute.grid.RunningGrid;
import org.simt.execute.program.Interpreter;
import org.simt.execute.warp.Block;
import org.simt.execute.warp.Cluster;
import org.simt.execute.warp.Fault;
import org.simt.execute.warp.Paths;
import org.simt.execute.warp.Processor;
import org.simt.execute.warp.RegisterFile;
import org.simt.execute.warp.Timing;
import org.simt.execute.warp.Warp;
import org.simt.profile.counter.Counter;
import org.simt.profile.counter.CounterTable;
import org.simt.scheduler.occupancy.ClusterOccupancy;
import org.simt.scheduler.occupancy.Occupancy;

/**
 * Runs one grid for its results and instruction counts, with no notion of time.
 *
 * <p>One block at a time is kindest to the host's caches, but a block may be waiting for another.
 * So blocks take bounded turns, and whenever none ends in a round, twice as many are let in, up to
 * the number that the GPU would hold. The blocks of a cluster share their turn.
 */
final class FunctionalRun {
  private static final int WARP_TURN_INSTRUCTIONS = 4096;
  private static final int BLOCK_TURN_INSTRUCTIONS = 1 << 18;

  private final RunningGrid grid;
  private final Interpreter interpreter;
  private final SmMemory memory;
  private final Consumer<Finding> failure;
  private final DeviceRuntime runtime;
  private final Changes changes;
  private final FunctionalPolicies policies;
  private final long blocks;
  private final int mostClusters;
  private final int clusterBlocks;

  /** Shorter under a small budget, which is looked at between turns. */
  private final long blockTurnInstructions;

  /** The blocks of each cluster that has been let in, by rank. */
  private final List<Block[]> resident = new ArrayList<>();

  private final List<Processor> processors = new ArrayList<>();
  private final Timing timing =
      new Timing() {
        @Override
        public void phaseCompleted(Block block) {
          handedOver = true;
        }
      };

  /** Whether an mbarrier has completed a phase, so that a warp that spins on it may go on. */
  private boolean handedOver;

  private Livelock livelock = new Livelock();
  private boolean paused;
  private boolean changedMemory;
  private long stuckAtChange = -1;
  private long startedBlocks;
  private long finishedBlocks;

  /** Instructions run so far, which is also the clock that threads read. */
  private long clock;

  private long nextReport;
  private boolean running = true;

  FunctionalRun(
      RunningGrid grid,
      DeviceRuntime runtime,
      Changes changes,
      FunctionalPolicies policies,
      Consumer<Finding> failure) {
    this.grid = grid;
    memory = SmMemory.direct(runtime);
    this.runtime = runtime;
    this.changes = changes;
    this.policies = policies;
    this.failure = failure;
    Occupancy occupancy = grid.request().occupancy();
    mostClusters =
        occupancy
            .clusters()
            .map(ClusterOccupancy::activeClusters)
            .orElse(grid.grid().device().sms() * occupancy.blocksPerSm());
    blockTurnInstructions = Math.min(BLOCK_TURN_INSTRUCTIONS, grid.request().budget() / 16 + 1);
    clusterBlocks = grid.grid().clusters().size();
    interpreter = grid.interpreter();
    blocks = grid.grid().size().count();
  }

  RunningGrid grid() {
    return grid;
  }

  boolean hasFinished() {
    return finishedBlocks == blocks;
  }

  boolean isStuck() {
    return stuckAtChange == changes.count();
  }

  Finding deadlock() {
    return DeadlockReport.of(grid, liveWarps());
  }

  /** Returns true once the grid has finished or been stopped, and false if all its warps spin. */
  boolean advance() {
    long changesBefore = changes.count();
    paused = false;
    try {
      while (finishedBlocks < blocks && running && !paused) {
        round();
      }
    } catch (Fault fault) {
      failure.accept(grid.findingOf(fault));
    } finally {
      runtime.warnOfStray(grid::findingOf);
    }
    boolean undisturbed = changes.count() == changesBefore;
    if (takeChanged() || changedMemory) {
      changes.note();
    }
    changedMemory = false;
    stuckAtChange = undisturbed ? changes.count() : -1;
    return !paused;
  }

  private void round() {
    long clockBefore = clock;
    long finishedBefore = finishedBlocks;
    for (int i = 0; i < resident.size() && running; i++) {
      Block[] cluster = resident.get(i);
      int live = liveBlocks(cluster);
      if (live > 0) {
        turn(cluster);
        int left = liveBlocks(cluster);
        finishedBlocks += live - left;
        if (left == 0) {
          startNext(cluster);
        }
      }
      if (clock >= nextReport) {
        report();
      }
    }
    if (!running || finishedBlocks != finishedBefore || admitMore()) {
      return;
    }
    if (clock == clockBefore) {
      failure.accept(deadlock());
      running = false;
    } else if (livelock.isCertain(clock, this::takeChanged, this::liveWarps)) {
      livelock = new Livelock();
      report();
      paused = running;
    }
  }

  private boolean takeChanged() {
    boolean changed = memory.takeChanged();
    changedMemory |= changed;
    return changed;
  }

  private boolean admitMore() {
    int before = resident.size();
    int sms = grid.grid().device().sms();
    int wanted = Math.max(1, Math.min(2 * before, mostClusters));
    while (resident.size() < wanted && startedBlocks < blocks) {
      Cluster cluster = new Cluster(grid.grid());
      Block[] members = new Block[clusterBlocks];
      int first = resident.size() * clusterBlocks;
      Arrays.setAll(members, rank -> newBlock((first + rank) % sms, (first + rank) / sms, cluster));
      resident.add(members);
      startNext(members);
    }
    return resident.size() > before;
  }

  private Block newBlock(int sm, int place, Cluster cluster) {
    if (sm == processors.size()) {
      processors.add(
          grid.newProcessor(sm, new RegisterFile(), memory, timing, policies.pathPort(sm)));
    }
    Block block = grid.newBlock(processors.get(sm), cluster);
    for (Warp warp : block.warps()) {
      warp.setSlot(place * block.warps().length + warp.index());
    }
    return block;
  }

  private void startNext(Block[] members) {
    if (startedBlocks == blocks) {
      return;
    }
    Cluster cluster = members[0].cluster();
    for (int rank = 0; rank < members.length; rank++) {
      cluster.place(rank, members[rank].processor().id(), timing);
    }
    for (Block block : members) {
      CounterTable counters = grid.counters(block.processor().id());
      counters.add(Counter.BLOCKS, 1);
      counters.add(Counter.WARPS, block.warps().length);
      block.processor().setCycle(clock);
      block.start(grid.grid().clusters().blockAfter(startedBlocks++), cluster);
    }
  }

  private static int liveBlocks(Block[] cluster) {
    int live = 0;
    for (Block block : cluster) {
      live += block.liveWarps() > 0 ? 1 : 0;
    }
    return live;
  }

  /** Gives a cluster's warps turns until all have ended, are blocked or spin, or its time is up. */
  private void turn(Block[] cluster) {
    long end = clock + blockTurnInstructions;
    for (boolean progress = true; progress && clock < end; ) {
      progress = false;
      handedOver = false;
      for (Block block : cluster) {
        for (Warp warp : block.warps()) {
          progress |= warp.activeLanes() != 0 && turn(warp);
        }
      }
      progress |= handedOver;
    }
  }

  /** Returns false if the turn ended because the warp spins. */
  private boolean turn(Warp warp) {
    Paths paths = warp.paths();
    Processor processor = warp.processor();
    long end = clock + Math.min(WARP_TURN_INSTRUCTIONS, blockTurnInstructions);
    int spins = paths.spins();
    while (paths.lanes() != 0 && clock < end) {
      int pc = paths.pc();
      int straightEnd = interpreter.straightEnd(pc);
      processor.setCycle(clock);
      clock += straightEnd - pc;
      interpreter.run(warp, straightEnd);
      if (paths.spins() != spins) {
        return false;
      }
    }
    return true;
  }

  private void report() {
    runtime.warnOfStray(grid::findingOf);
    nextReport = clock + blockTurnInstructions;
    Checkpoint.pass(grid, finishedBlocks);
    running = grid.total(Counter.WARP_INSTRUCTIONS) < grid.request().budget();
  }

  private List<Warp> liveWarps() {
    return resident.stream()
        .flatMap(Arrays::stream)
        .flatMap(block -> Arrays.stream(block.warps()))
        .filter(warp -> !warp.paths().finished())
        .toList();
  }
}
