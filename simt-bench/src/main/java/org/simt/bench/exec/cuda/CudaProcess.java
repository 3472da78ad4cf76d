package org.simt.bench.exec.cuda;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.simt.bench.exec.channel.Connection;
import org.simt.bench.exec.channel.ProgramMemory;
import org.simt.runtime.Context;
import org.simt.runtime.Driver;

/** One process of the program, with a machine of its own. */
public final class CudaProcess {
  private final Session session;
  private final ProgramMemory memory;
  private final Connection.Hello hello;
  private final Switches switches;
  private final Driver driver;
  private final Handles handles = new Handles();
  private final Allocations allocations = new Allocations(this);
  private final Registrations registrations = new Registrations(this);
  private final Pools pools = new Pools(this);
  private final VirtualMemory virtualMemory = new VirtualMemory(this);
  private final Captures captures = new Captures();
  private final List<CudaContext> primaries = new ArrayList<>();
  private final Set<CudaContext> contexts = new LinkedHashSet<>();
  private final ProgramHeap heap = new ProgramHeap();
  private final ByteBuffer piece = ByteBuffer.allocateDirect(256 << 10);
  private final KernelOutput output = new KernelOutput();
  private final HostFunctions hostFunctions;
  private final Simulation simulation;

  private boolean initialized;
  private boolean exiting;

  /** Starts to serve a process, whose host functions run at the other end of {@code service}. */
  public CudaProcess(Session session, Connection.Hello hello, Connection service) {
    this.session = session;
    this.hello = hello;
    memory = new ProgramMemory(hello);
    switches =
        new Switches(
            memory.at(hello.visibleDevices()), memory.at(hello.launchBlocking()), session.gpus());
    driver = session.newMachine(Math.max(1, switches.gpus()));
    hostFunctions = new HostFunctions(this, service);
    simulation = new Simulation(this);
    for (Context gpu : driver.contexts()) {
      gpu.setRawOutput(output::print);
      primaries.add(new CudaContext(this, primaries.size(), true));
    }
  }

  public Session session() {
    return session;
  }

  public ProgramMemory memory() {
    return memory;
  }

  public Switches switches() {
    return switches;
  }

  public Driver driver() {
    return driver;
  }

  /** Returns the compute capability of its GPUs: 90 for 9.0. */
  public int capability() {
    return driver.contexts().get(0).capability();
  }

  public Handles handles() {
    return handles;
  }

  public Allocations allocations() {
    return allocations;
  }

  public Registrations registrations() {
    return registrations;
  }

  public Pools pools() {
    return pools;
  }

  public VirtualMemory virtualMemory() {
    return virtualMemory;
  }

  public Captures captures() {
    return captures;
  }

  public ProgramHeap heap() {
    return heap;
  }

  public HostFunctions hostFunctions() {
    return hostFunctions;
  }

  public Simulation simulation() {
    return simulation;
  }

  /** Returns the context that the runtime uses on a GPU. */
  public CudaContext primary(int device) {
    CudaError.INVALID_DEVICE.unless(device >= 0 && device < primaries.size());
    return primaries.get(device);
  }

  /** Does what {@code cuInit} does, and any call of the runtime. */
  public void initialize() {
    if (isForked()) {
      session.note(
          "a process that was forked after its parent had called CUDA cannot call it, as on hardware; fork earlier, or exec");
      throw CudaError.NOT_INITIALIZED.exception();
    }
    switches.requireGpus();
    initialized = true;
  }

  /** Whether its parent had called CUDA before the fork. */
  public boolean isForked() {
    return hello.role() == Connection.Role.FORKED_PROCESS;
  }

  public boolean isInitialized() {
    return initialized;
  }

  /**
   * The process has begun to exit, and finishes what it left queued. What that prints is lost, as
   * on hardware, unless it would have run by now.
   */
  public void exit(Connection connection) {
    exiting = true;
    output.flush(connection);
    if (simulation.finish()) {
      output.flush(connection);
    }
  }

  public boolean isExiting() {
    return exiting;
  }

  /** Returns the address of one of the driver's stubs. */
  public long driverFunction(int number) {
    return memory.at(hello.driverFunctions() + (long) number * Long.BYTES).getLong();
  }

  /** Drops its work, and lets go of its memory. */
  public void close() {
    driver.contexts().forEach(Context::close);
    memory.close();
  }

  /** All that have not been destroyed. */
  Set<CudaContext> contexts() {
    return contexts;
  }

  /** Where copies stage their bytes. It stays in the host's cache. */
  ByteBuffer piece() {
    return piece;
  }

  KernelOutput output() {
    return output;
  }
}
