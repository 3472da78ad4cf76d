package org.simt.check;

import java.util.Arrays;
import java.util.List;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import org.simt.diagnostic.Finding;
import org.simt.execute.isa.Operation;
import org.simt.execute.isa.control.ClusterSync;
import org.simt.execute.program.Program;
import org.simt.execute.program.WrittenStep;
import org.simt.execute.warp.AsyncProduct;
import org.simt.execute.warp.Block;
import org.simt.execute.warp.BulkCopy;
import org.simt.execute.warp.Cluster;
import org.simt.execute.warp.ClusterLayout;
import org.simt.execute.warp.ExecutionListener;
import org.simt.execute.warp.Extent;
import org.simt.execute.warp.Fault;
import org.simt.execute.warp.Lanes;
import org.simt.execute.warp.MemoryAccess;
import org.simt.execute.warp.MemoryAccess.Kind;
import org.simt.execute.warp.Scope;
import org.simt.execute.warp.Warp;

/**
 * Checks one launch. It listens to the machine code that an unchecked launch runs too, and shows
 * the {@link Checks} the kernel as written: the accesses that the compiler removed or merged, none
 * of those that it added, and each thread's in the order of the source. It lets the launch go on
 * past a bad access, so that one run finds as much as it can.
 */
public final class Checker implements ExecutionListener {
  private final Program running;
  private final StepMap steps;
  private final Checks checks;
  private final boolean hasClusterBarrier;
  private final BiConsumer<Warp, MemoryAccess> witness = this::accessed;

  /** The step whose access is being rehearsed. */
  private @Nullable WrittenStep rehearsed;

  /** How many events wait in all warps. While none does, most instructions need no look. */
  private int earlyEvents;

  /** A debug build stores each result at once, and {@code ptxas} waits for a product first. */
  private final boolean debug;

  /** Whether any warp has started a {@code wgmma} whose registers it could use too early. */
  private boolean multiplies;

  /**
   * A checker for one grid.
   *
   * @param asWritten the same kernel, compiled with no optional pass
   * @param debug whether it was built with {@code -G}
   * @param footprint what takes the grid's global accesses, or null
   */
  public Checker(
      Program running,
      Program asWritten,
      boolean debug,
      ClusterLayout clusters,
      Extent blockSize,
      WrittenMemory written,
      @Nullable Footprint footprint) {
    this.running = running;
    this.debug = debug;
    steps = new StepMap(running, asWritten);
    hasClusterBarrier =
        running.instructions().stream().anyMatch(at -> at.operation() instanceof ClusterSync);
    checks = new Checks(asWritten, running, steps, clusters, blockSize, written, footprint);
  }

  /**
   * What has been found, in the order of first occurrence. Ask once, when the launch has stopped.
   */
  public List<Finding> finish() {
    return checks.finish();
  }

  @Override
  public void blockStarted(Block block) {
    checks.blocks.start(block);
  }

  @Override
  public void blockEnded(Block block) {
    checks.blockEnded(block);
  }

  @Override
  public void executing(Warp warp, int lanes) {
    int pc = warp.executing();
    if (earlyEvents > 0) {
      catchUp(warp, steps.rankReached(pc));
    }
    if (multiplies && lanes != 0) {
      checks.accumulators.executing(checks.of(warp).registersInFlight(), warp, lanes);
    }
    for (WrittenStep step : steps.at(pc)) {
      Operation rehearsal = step.rehearsal();
      if (rehearsal != null) {
        rehearsed = step;
        int making = warp.activeLanes() & warp.registers().predicate(step.guard());
        rehearsal.rehearse(warp, making, witness);
        rehearsed = null;
      }
    }
  }

  @Override
  public void paused(Warp warp) {
    if (earlyEvents > 0) {
      catchUp(warp, steps.rankReached(warp.executing() + 1));
    }
  }

  @Override
  public void accessed(Warp warp, MemoryAccess made) {
    WrittenStep step = stepUnderWay(warp);
    if (step == null || made.strayLanes == made.lanes) {
      return;
    }
    MemoryAccess access = made.strayLanes == 0 ? made : withoutStrays(made);
    int pc = steps.writtenPc(step);
    if (rehearsed != null && access.kind == Kind.ATOMIC) {
      checks.of(warp).aggregatedAtomic(pc).copy(access);
    }
    if (isEarly(warp, step)) {
      checks.madeEarly(warp, access);
      EarlyEvents.Event event =
          hold(warp, step, access, (kept, stored) -> checks.accessed(warp, pc, kept, stored));
      if (access.kind == Kind.STORE) {
        int words = Lanes.COUNT * access.words();
        System.arraycopy(warp.memory().stored(), 0, event.stored, 0, words);
      }
    } else {
      checks.accessed(warp, pc, access, warp.memory().stored());
    }
  }

  @Override
  public void passedArguments(Warp warp, MemoryAccess access) {
    accessed(warp, access);
  }

  @Override
  public void delivered(Warp warp, MemoryAccess access) {
    for (WrittenStep step : steps.at(warp.executing())) {
      checks.delivered(warp, steps.writtenPc(step), step.rehearsal() == null ? access : null);
    }
  }

  @Override
  public void fenced(Warp warp, int lanes, Scope scope) {
    if (!steps.belongsToNext(warp.executing())) {
      checks.fenced(warp, lanes, scope);
    }
  }

  @Override
  public void copiesCommitted(Warp warp, int lanes) {
    checks.of(warp).copies().commit(lanes);
  }

  @Override
  public void copiesAwaited(Warp warp, int lanes, int unfinished) {
    checks.copiesAwaited(warp, lanes, unfinished);
  }

  @Override
  public void copiesHandedOver(Warp warp, int lanes) {
    copiesAwaited(warp, lanes, -1);
  }

  @Override
  public void mbarrierInitialised(Warp warp, int offset, int count) {
    checks.blocks.of(warp).mbarrier(offset).initialise(count);
  }

  @Override
  public void mbarrierCounted(
      Warp warp, MemoryAccess access, int lane, int arrivals, int drops, int bytes) {
    checks.asynchronous.counted(checks.blocks.of(warp), warp, access, lane, arrivals, drops, bytes);
  }

  @Override
  public void mbarrierPassed(Warp warp, MemoryAccess access, int lanes, int parity) {
    checks.asynchronous.passed(checks.blocks.of(warp), warp, access, lanes, parity);
  }

  @Override
  public void storedAsynchronously(Warp warp, MemoryAccess access, int lane, int barrier) {
    checks.asynchronous.stored(
        checks.blocks.of(warp), warp, writtenPc(warp), access, lane, barrier);
  }

  @Override
  public void copied(Warp warp, BulkCopy copy) {
    checks.bulk.copied(checks.blocks.of(warp), warp, writtenPc(warp), copy);
  }

  @Override
  public void bulkCommitted(Warp warp, int lanes) {
    checks.bulk.committed(checks.blocks.of(warp), warp, lanes);
  }

  @Override
  public void bulkAwaited(Warp warp, int lanes, int unfinished, boolean readsOnly) {
    checks.bulk.awaited(checks.blocks.of(warp), warp, lanes, unfinished, readsOnly);
  }

  @Override
  public void fencedAsyncProxy(Warp warp, int lanes) {
    ProxyCheck.fenced(checks.blocks.of(warp), warp, lanes);
  }

  @Override
  public void productIssued(Warp warp, AsyncProduct product, int[] chunks) {
    if (!debug) {
      multiplies = true;
      checks.accumulators.started(
          checks.of(warp).registersInFlight(), warp, writtenPc(warp), product);
    }
    checks.asynchronous.multiplied(checks.blocks.of(warp), warp, writtenPc(warp), product, chunks);
  }

  @Override
  public void productsCommitted(Warp warp) {
    checks.of(warp).registersInFlight().commit();
  }

  @Override
  public void productsAwaited(Warp warp, int unfinished) {
    checks.asynchronous.productsAwaited(checks.blocks.of(warp), warp, unfinished);
  }

  @Override
  public void arrivedInCluster(Warp warp, int lanes, boolean release) {
    CheckedBlock block = checks.blocks.of(warp);
    block.cluster.arrive(block, warp, lanes, release);
  }

  /** A thread that has exited counts as arrived at its cluster's barrier. */
  @Override
  public void lanesExited(Warp warp, int lanes) {
    if (hasClusterBarrier && lanes != 0) {
      arrivedInCluster(warp, lanes, true);
    }
  }

  @Override
  public void clusterBarrierCompleted(Cluster cluster) {
    checks.blocks.of(cluster).completeBarrier();
  }

  @Override
  public void passedClusterBarrier(Warp warp, int lanes) {
    CheckedBlock block = checks.blocks.of(warp);
    block.cluster.pass(block, warp, lanes);
  }

  @Override
  public void arrived(Warp warp, int lanes, int barrier, int threads, boolean waits) {
    checks.arrived(warp, steps.writtenPcFrom(warp.executing()), lanes, barrier, threads, waits);
  }

  @Override
  public void barrierReleased(Block block, int barrier) {
    checks.barrierReleased(block, barrier);
  }

  @Override
  public void calledCollective(Warp warp, int lanes, int[] memberMasks) {
    WrittenStep step = stepUnderWay(warp);
    if (step != null) {
      checks.calledCollective(warp, steps.writtenPc(step), lanes, memberMasks);
    }
  }

  @Override
  public void lanesMet(Warp warp, int lanes) {
    WrittenStep step = stepUnderWay(warp);
    if (step == null) {
      return;
    }
    // Lanes that meet from several paths have no common turn to wait for.
    boolean early = (lanes & ~warp.activeLanes()) == 0 && isEarly(warp, step);
    checks.lanesMet(
        warp,
        lanes,
        ordering -> {
          if (early) {
            hold(warp, step, null, (access, stored) -> ordering.run());
          } else {
            ordering.run();
          }
        });
  }

  @Override
  public boolean tolerates(Fault fault) {
    Warp warp = fault.warp();
    WrittenStep step = stepUnderWay(warp);
    if (fault.kind() == Finding.Kind.TRAP || step == null) {
      // If the machine's access stands for others, their rehearsals have reported it.
      return fault.kind() != Finding.Kind.TRAP && steps.at(warp.executing()).length > 0;
    }
    int pc = steps.writtenPc(step);
    // What a register held before depends on the compiler, and must not decide later findings.
    Operation operation = step.rehearsal();
    (operation == null ? running.instructions().get(fault.pc()).operation() : operation)
        .clearResult(warp, fault.lane());
    MemoryAccess access = warp.processor().access();
    if (isEarly(warp, step)) {
      hold(warp, step, access, (kept, stored) -> checks.faulted(fault, pc, kept));
    } else {
      checks.faulted(fault, pc, access);
    }
    return true;
  }

  /** A step that comes first in the source may yet fail in its place. */
  @Override
  public boolean postpones(Fault fault) {
    Warp warp = fault.warp();
    WrittenStep step = stepUnderWay(warp);
    if (step == null || !isEarly(warp, step)) {
      return false;
    }
    checks.of(warp).noteFatal(step.rank(), warp.activeLanes());
    hold(
        warp,
        step,
        null,
        (access, stored) -> {
          throw fault;
        });
    return true;
  }

  /** While a failed index check waits for its turn, no write that follows it may happen. */
  @Override
  public boolean withholds(Warp warp) {
    if (earlyEvents == 0) {
      return false;
    }
    int pc = warp.executing();
    for (WrittenStep step : steps.at(pc)) {
      if (step.rank() > checks.of(warp).fatalRank(warp.activeLanes())) {
        Kind kind = running.instructions().get(pc).operation().accessKind();
        return kind != null && kind != Kind.LOAD;
      }
    }
    return false;
  }

  /** A lane that strays has been reported, and is not also said to race. */
  private static MemoryAccess withoutStrays(MemoryAccess made) {
    MemoryAccess access = new MemoryAccess();
    access.copy(made);
    long[] addresses = new long[Lanes.COUNT];
    Arrays.setAll(addresses, made::address);
    access.setAddresses(addresses, 0, made.lanes & ~made.strayLanes);
    access.strayLanes = 0;
    return access;
  }

  /** The step whose event this is; null for the compiler's own, or one that has been rehearsed. */
  private @Nullable WrittenStep stepUnderWay(Warp warp) {
    if (rehearsed != null) {
      return rehearsed;
    }
    WrittenStep[] here = steps.at(warp.executing());
    return here.length == 1 && here[0].rehearsal() == null ? here[0] : null;
  }

  /** Of the instruction that is executing, which is no arithmetic. */
  private int writtenPc(Warp warp) {
    return steps.writtenPc(steps.at(warp.executing())[0]);
  }

  private boolean isEarly(Warp warp, WrittenStep step) {
    return step.rank() > steps.rankReached(warp.executing());
  }

  private EarlyEvents.Event hold(
      Warp warp, WrittenStep step, @Nullable MemoryAccess access, EarlyEvents.Check check) {
    EarlyEvents.Event event = checks.of(warp).early.add(step, warp.activeLanes(), check);
    if (access != null) {
      event.access.copy(access);
    }
    earlyEvents++;
    return event;
  }

  /** Runs the checks of the running path that rank below a limit. */
  private void catchUp(Warp warp, long rank) {
    EarlyEvents early = checks.of(warp).early;
    for (EarlyEvents.Event event; (event = early.takeBefore(rank, warp.activeLanes())) != null; ) {
      earlyEvents--;
      event.check.run(event.access, event.stored);
    }
  }
}
