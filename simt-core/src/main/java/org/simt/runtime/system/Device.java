package org.simt.runtime.system;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.simt.config.GpuConfig;
import org.simt.config.parameter.DeviceParameters;
import org.simt.config.parameter.Settings;
import org.simt.config.parameter.SystemParameters;
import org.simt.diagnostic.Finding;
import org.simt.execute.access.DeviceProperties;
import org.simt.execute.access.DeviceRuntime;
import org.simt.memory.store.DeviceMemory;
import org.simt.runtime.engine.Engine;
import org.simt.runtime.engine.GridFamily;
import org.simt.runtime.engine.TimedEngine;

/** One GPU as the machine sees it: an engine with its clock, links, and copy engines. */
public final class Device {
  private record Running(KernelTask task, GridFamily family) {}

  final Host host;
  final Engine engine;
  final Links links;
  final UnifiedMemory unified;

  private final int index;
  private final DeviceRuntime runtime;
  private final CopyEngine[] copyEngines;
  private final List<Running> running = new ArrayList<>();
  private final double picosecondsPerCycle;
  private SmClock clock;

  Device(Host host, GpuConfig config, Settings gpu, Consumer<byte[]> output) {
    this.host = host;
    index = host.agenda.devices.size();
    links = new Links(gpu);
    unified = host.unified();
    picosecondsPerCycle = 1e6 / gpu.get(DeviceParameters.SM_CLOCK_MHZ);
    clock = new SmClock(0, picosecondsPerCycle);
    copyEngines = new CopyEngine[gpu.get(SystemParameters.COPY_ENGINES)];
    Arrays.setAll(copyEngines, each -> new CopyEngine());
    DeviceProperties properties =
        new DeviceProperties(
            index,
            host.agenda.devices::size,
            (number, ordinal) ->
                DeviceAttribute.numbered(number).map(each -> each.of(gpu, ordinal)));
    runtime =
        new DeviceRuntime(
            host.memory().beside(gpu.get(DeviceParameters.MEMORY_BYTES)), properties, output);
    FarAccesses far = new FarAccesses(this, host.memory(), host.agenda.devices);
    engine = new Engine(config, gpu, runtime, far, host.agenda.changes);
  }

  public int index() {
    return index;
  }

  public DeviceRuntime runtime() {
    return runtime;
  }

  public DeviceMemory memory() {
    return runtime.memory();
  }

  public void setPendingLaunches(int launches) {
    engine.setPendingLaunches(launches);
  }

  public TimedEngine timed() {
    return engine.timed();
  }

  /** The route between two different memories; null is the host's. */
  static Route route(@Nullable Device from, @Nullable Device to) {
    if (from == null) {
      return Objects.requireNonNull(to).links.upload;
    }
    return to == null ? from.links.download : from.links.to(to.links);
  }

  SmClock clock() {
    return clock;
  }

  CopyEngine copyEngine(Entry.Kind kind) {
    int wanted = kind == Entry.Kind.UPLOAD ? 0 : kind == Entry.Kind.DOWNLOAD ? 1 : 2;
    return copyEngines[wanted % copyEngines.length];
  }

  /** The time that the SMs have reached. */
  long time() {
    return clock.timeOf(timed().cycle());
  }

  /**
   * An idle GPU's clock stands still, so that what a launch measures does not depend on how long
   * the copies before it took.
   */
  void launch(KernelTask task, Agenda agenda) {
    long cycle = clock.cycleAt(agenda.now());
    if (!timed().isBusy() && time() <= agenda.now()) {
      cycle = timed().cycle();
      clock = clock.setTo(cycle, agenda.now());
    }
    running.add(new Running(task, timed().submit(task.start(), cycle)));
    double period = picosecondsPerCycle / timed().clockFraction();
    if (period != clock.picosecondsPerCycle()) {
      clock = new SmClock(0, period).setTo(cycle, clock.timeOf(cycle));
    }
  }

  /** Runs the SMs up to a time, or until a launch ends or is stuck. */
  void advance(long time, Agenda agenda) {
    timed().advance(Math.max(timed().cycle() + 1, clock.cycleAt(time)));
    scheduleEnds(agenda);
  }

  /** Ends every launch with a deadlock, whose message gets a last part. */
  void stopDeadlocked(String remark, Agenda agenda) {
    Finding found = timed().deadlock();
    timed().stop(Finding.of(found.kind(), found.location(), found.message() + remark));
    scheduleEnds(agenda);
  }

  void abandon() {
    running.clear();
    Arrays.stream(copyEngines).forEach(CopyEngine::clear);
    timed().stop(null);
  }

  private void scheduleEnds(Agenda agenda) {
    SmClock theirs = clock;
    // A program drops all its work at the first stop that it hears of, so these end as one.
    List<Running> overBudget =
        running.stream().filter(each -> each.family.ranOutOfBudget()).toList();
    for (Running launch : running) {
      if (launch.family.ended() && !launch.family.ranOutOfBudget()) {
        agenda.at(
            theirs.timeOf(launch.family.endCycle()),
            () -> launch.task.ended(agenda, launch.family, theirs));
      }
    }
    if (!overBudget.isEmpty()) {
      agenda.at(
          theirs.timeOf(
              overBudget.stream().mapToLong(each -> each.family.endCycle()).max().orElseThrow()),
          () -> overBudget.forEach(each -> each.task.ended(agenda, each.family, theirs)));
    }
    running.removeIf(launch -> launch.family.ended());
  }
}
