package org.simt.runtime;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.simt.check.WrittenMemory;
import org.simt.config.GpuConfig;
import org.simt.config.parameter.Settings;
import org.simt.config.parameter.SystemParameters;
import org.simt.diagnostic.InvalidInputException;
import org.simt.memory.store.Allocation;
import org.simt.runtime.system.Entry;
import org.simt.runtime.system.Host;
import org.simt.runtime.system.Pace;

/** The driver of one machine: a host and its GPUs, which share a timeline and an address space. */
public final class Driver {
  /** How long the {@link #history} gets, except on a machine for a program. */
  public static final int HISTORY_ENTRIES = 100_000;

  /** As many as a machine can have. */
  public static final int MOST_GPUS = 64;

  private static final int PROGRAM_HISTORY_ENTRIES = 10_000;

  private final Host host;
  private final List<Context> contexts = new ArrayList<>();

  /** Starts a machine with {@code gpus} GPUs of one kind. */
  public Driver(GpuConfig config, int gpus) {
    this(Collections.nCopies(requireCount(gpus), config));
  }

  /** Starts a machine with a GPU of each config. The first gives the parameters of the host. */
  public Driver(List<GpuConfig> configs) {
    this(configs, null);
  }

  private Driver(List<GpuConfig> configs, @Nullable Consumer<String> warnings) {
    requireCount(configs.size());
    List<Settings> settings = configs.stream().map(each -> Settings.of(each.values())).toList();
    host = new Host(settings.get(0), warnings);
    host.keepHistory(HISTORY_ENTRIES);
    WrittenMemory written = new WrittenMemory(host.memory());
    for (int i = 0; i < configs.size(); i++) {
      if (configs.size() > 1 && settings.get(i).get(SystemParameters.INTEGRATED)) {
        throw new InvalidInputException(
            configs.get(i).name() + " is part of its host (host.integrated), and has no peers");
      }
      contexts.add(new Context(host, configs.get(i), settings.get(i), written));
    }
  }

  /**
   * Starts a machine for a whole program. Its addresses start at 2^45 + 2^33, where the program can
   * map them too, and are reused. As on hardware, a kernel that strays a little goes on.
   *
   * @param warnings is told of the first stray of an unchecked launch
   */
  public static Driver forProgram(GpuConfig config, int gpus, Consumer<String> warnings) {
    Driver driver = new Driver(Collections.nCopies(requireCount(gpus), config), warnings);
    driver.keepHistory(PROGRAM_HISTORY_ENTRIES);
    return driver;
  }

  /** Starts a machine of one GPU as for a program, which gives out the addresses of a plan. */
  public static Driver forCapture(GpuConfig config, AddressPlan plan, Consumer<String> warnings) {
    Driver driver = forProgram(config, 1, warnings);
    driver.contexts.get(0).pool().follow(plan);
    return driver;
  }

  /** Returns the context of each GPU, in order. */
  public List<Context> contexts() {
    return Collections.unmodifiableList(contexts);
  }

  /**
   * Returns the bytes at an address. They must lie within one live allocation, one global variable,
   * or the constant bank of an {@linkplain Context#loadImage image}.
   */
  public Region at(long address, long bytes) {
    Region whole = bytes < 0 ? null : holding(address, bytes);
    if (whole == null) {
      throw new InvalidInputException(
          "no allocation holds the %s bytes at 0x%x".formatted(bytes, address));
    }
    return whole.part(address - whole.address(), bytes);
  }

  /** Returns all of the allocation or variable in which {@link #at} finds a byte, or null. */
  public @Nullable Region find(long address) {
    return holding(address, 1);
  }

  /**
   * Gives {@linkplain Region#mirror backings} what kernels have written, and has kernels read them
   * afresh. A launch's progress listener may call it.
   *
   * @return how many pages kernels had fetched since the last call
   */
  public int exchange() {
    return host.exchange();
  }

  /** Returns all that is allocated, by modules and by kernels too, in order of address. */
  public List<Region> allocations() {
    List<Region> regions = new ArrayList<>();
    for (Allocation each : host.memory().allocations()) {
      Region known = holding(each.address(), 0);
      regions.add(
          known != null
              ? known
              : new Region(
                  new SymbolStorage(
                      contexts.get(0), each, 0, each.address(), each.sizeBytes(), each.name())));
    }
    return regions;
  }

  /** Waits for all work, and frees the allocation that starts at an address. */
  public void free(long address) {
    Region start = at(address, 0);
    if (start.offsetBytes() != 0) {
      throw new InvalidInputException(
          "cannot free 0x%x, which is byte %s of %s; pass the address of its start"
              .formatted(address, start.offsetBytes(), start.name()));
    }
    start.free();
  }

  /** Waits for all that is queued on any GPU, and throws the faults of the launches among it. */
  public void synchronize() {
    host.awaitAll();
  }

  /** Returns the way to simulate without blocking the client. */
  public Pace pace() {
    return new Pace(host);
  }

  /** Returns the host's simulated clock. */
  public double seconds() {
    return host.seconds();
  }

  /** Returns the latest operations that have ended, on any GPU. */
  public List<Entry> history() {
    return host.history();
  }

  /** Sets how long the {@link #history} gets. For a program that is 10,000 at first. */
  public void keepHistory(int entries) {
    host.keepHistory(entries);
  }

  private @Nullable Region holding(long address, long bytes) {
    Allocation allocation = host.memory().find(address, bytes);
    for (Context context : contexts) {
      Storage storage = allocation == null ? null : context.pool().storageOf(allocation);
      if (storage != null) {
        return new Region(storage);
      }
    }
    return null;
  }

  private static int requireCount(int gpus) {
    if (gpus < 1 || gpus > MOST_GPUS) {
      throw new InvalidInputException("a machine has 1 to " + MOST_GPUS + " GPUs, not " + gpus);
    }
    return gpus;
  }
}
