package org.simt;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.simt.check.Checker;
import org.simt.check.Footprint;
import org.simt.diagnostic.Finding;
import org.simt.diagnostic.InvalidInputException;
import org.simt.execute.grid.LaunchCounts;
import org.simt.execute.grid.LaunchRequest;
import org.simt.execute.program.Instruction;
import org.simt.execute.program.Origin;
import org.simt.execute.program.Program;
import org.simt.memory.store.Allocation;
import org.simt.memory.store.DeviceMemory;
import org.simt.observe.KernelObserver;
import org.simt.profile.counter.Counter;
import org.simt.profile.counter.CounterValues;
import org.simt.profile.counter.LaunchContext;
import org.simt.profile.counter.Measurements;
import org.simt.runtime.relay.ListenerPair;
import org.simt.runtime.relay.ObserverRelay;
import org.simt.scheduler.occupancy.Occupancy;

/** One grid that is about to start: its request to the engine, and what is made of its counts. */
final class BoundLaunch {
  /** What cooperative groups expect of the driver: a size and a barrier, of four bytes each. */
  private static final int SYNC_WORKSPACE_BYTES = 8;

  private final Launch launch;
  private final Gpu gpu;
  private final ChildGrids children;
  private final Occupancy occupancy;
  private final LaunchRequest request;
  private final @Nullable Checker checker;
  private final @Nullable Allocation syncWorkspace;

  BoundLaunch(Launch launch, byte[] arguments, ChildGrids children, @Nullable Footprint footprint) {
    this.launch = launch;
    this.children = children;
    Kernel kernel = launch.kernel;
    gpu = kernel.module().gpu();
    occupancy = launch.occupancy();
    Program program = (launch.checked ? kernel.unoptimized() : kernel).program();
    syncWorkspace = launch.cooperative ? newSyncWorkspace() : null;
    checker = launch.checked ? new Checker(program, launch.grid, gpu.host().writtenMemory) : null;
    long number = children.nextGridNumber();
    long blocks = launch.grid.count();
    request =
        new LaunchRequest(
            program,
            launch.grid,
            launch.block,
            arguments,
            kernel.module().linked().constantBank(),
            launch.dynamicSharedBytes,
            launch.effectiveRegisters(),
            occupancy,
            syncWorkspace == null ? 0 : syncWorkspace.address(),
            launch.effectiveBudget(),
            ListenerPair.of(
                ListenerPair.of(checker, footprint == null ? null : footprint.listenerFor(program)),
                launch.observers.isEmpty()
                    ? null
                    : new ObserverRelay(kernel.name(), number, program, launch.observers)),
            (finishedBlocks, instructions) -> launch.progress.advanced(finishedBlocks, blocks),
            children);
  }

  LaunchRequest request() {
    return request;
  }

  /** Frees what the launch held, however it ended. */
  void release() {
    if (checker == null) {
      gpu.host().writtenMemory.noteUncheckedLaunch();
    }
    if (syncWorkspace != null) {
      gpu.device().memory().free(syncWorkspace);
    }
  }

  /** Returns what the grid and its descendants measured, now that all have ended. */
  Measurements measureFamily(LaunchCounts counts) {
    Map<String, Long> published = new TreeMap<>(counts.namedCounters());
    for (KernelObserver observer : launch.observers) {
      observer.publish((name, value) -> published.merge(name, value, Long::sum));
    }
    return children.addTo(measure(counts, published));
  }

  /** Returns what this grid measured, without its children. */
  Measurements measure(LaunchCounts counts, Map<String, Long> published) {
    boolean timed = counts.cycles() != LaunchCounts.UNTIMED;
    long cycles = timed ? counts.cycles() : 0;
    return new Measurements(
        launch.label,
        timed,
        checker != null,
        stopReason(counts),
        cycles,
        (double) cycles / gpu.clocks().smHz(),
        counts.total(Counter.ACTIVE_CYCLES) * gpu.smResources().maxWarps(),
        new Measurements.Shape(
            occupancy, request.registers(), request.program().staticSharedBytes()),
        gpu.clocks(),
        context(),
        new CounterValues(counts::total),
        bySm(counts),
        byLine(counts),
        findings(counts),
        published);
  }

  private LaunchContext context() {
    Kernel kernel = launch.kernel;
    return new LaunchContext(
        gpu.config(),
        kernel.name(),
        List.of(launch.grid.x(), launch.grid.y(), launch.grid.z()),
        List.of(launch.block.x(), launch.block.y(), launch.block.z()),
        request.program().staticSharedBytes() + launch.dynamicSharedBytes,
        LaunchShape.largestBlock(kernel, request.registers()),
        kernel.isOptimized() && !launch.checked,
        kernel.ptx());
  }

  private List<Finding> findings(LaunchCounts counts) {
    List<Finding> findings = new ArrayList<>(checker == null ? List.of() : checker.finish());
    Finding failure = counts.failure();
    if (failure != null) {
      findings.add(failure);
    }
    return findings;
  }

  private Allocation newSyncWorkspace() {
    DeviceMemory memory = gpu.device().memory();
    if (!memory.fits(SYNC_WORKSPACE_BYTES)) {
      throw new InvalidInputException(
          "a cooperative launch needs 8 bytes, and " + gpu + " is full");
    }
    Allocation workspace = memory.allocate("the grid's barrier", SYNC_WORKSPACE_BYTES);
    workspace.clear();
    return workspace;
  }

  private @Nullable String stopReason(LaunchCounts counts) {
    Finding failure = counts.failure();
    if (failure != null) {
      return "it was stopped by a fault (" + failure.kind().label() + ") at " + failure.location();
    }
    return counts.complete()
        ? null
        : "it was stopped at the budget of " + request.budget() + " warp instructions";
  }

  private static List<CounterValues> bySm(LaunchCounts counts) {
    List<CounterValues> sms = new ArrayList<>();
    CounterValues idle = new CounterValues(counter -> 0);
    for (int i = 0; i < counts.sms(); i++) {
      int sm = i;
      boolean used = counts.onSm(sm, Counter.BLOCKS) > 0;
      sms.add(used ? new CounterValues(counter -> counts.onSm(sm, counter)) : idle);
    }
    return sms;
  }

  private static Map<Measurements.Line, CounterValues> byLine(LaunchCounts counts) {
    Map<Measurements.Line, CounterValues> lines = new LinkedHashMap<>();
    for (int i = 0; i < counts.program().instructions().size(); i++) {
      int pc = i;
      if (counts.at(pc, Counter.EXECUTIONS) > 0) {
        Instruction instruction = counts.program().instructions().get(pc);
        Origin origin = instruction.origin();
        lines.merge(
            new Measurements.Line(origin.ptx(), origin.place(), instruction.opcode()),
            new CounterValues(counter -> counts.at(pc, counter)),
            CounterValues::plus);
      }
    }
    return lines;
  }
}
