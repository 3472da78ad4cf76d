package org.simt.runtime;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.simt.check.WrittenMemory;
import org.simt.config.GpuConfig;
import org.simt.config.parameter.Settings;
import org.simt.config.parameter.SystemParameters;
import org.simt.diagnostic.InvalidInputException;
import org.simt.memory.store.Allocation;
import org.simt.runtime.system.Entry;
import org.simt.runtime.system.Host;

/** The driver of one machine: a host and its GPUs, which share a timeline and an address space. */
public final class Driver {
  private static final int MOST_GPUS = 64;

  private final Host host;
  private final List<Context> contexts = new ArrayList<>();

  /** Starts a machine with {@code gpus} GPUs of one kind. */
  public Driver(GpuConfig config, int gpus) {
    this(Collections.nCopies(requireCount(gpus), config));
  }

  /** Starts a machine with a GPU of each config. The first gives the parameters of the host. */
  public Driver(List<GpuConfig> configs) {
    requireCount(configs.size());
    List<Settings> settings = configs.stream().map(each -> Settings.of(each.values())).toList();
    host = new Host(settings.get(0));
    WrittenMemory written = new WrittenMemory(host.memory());
    for (int i = 0; i < configs.size(); i++) {
      if (configs.size() > 1 && settings.get(i).get(SystemParameters.INTEGRATED)) {
        throw new InvalidInputException(
            configs.get(i).name() + " is part of its host (host.integrated), and has no peers");
      }
      contexts.add(new Context(host, configs.get(i), settings.get(i), written));
    }
  }

  /** Returns the context of each GPU, in order. */
  public List<Context> contexts() {
    return Collections.unmodifiableList(contexts);
  }

  /**
   * Returns the bytes at an address. They must lie within one live allocation, or one global
   * variable that has been {@linkplain Context#symbol looked up}.
   */
  public Region at(long address, long bytes) {
    Allocation allocation = bytes < 0 ? null : host.memory().find(address, bytes);
    for (Context context : contexts) {
      Storage storage = allocation == null ? null : context.pool().storageOf(allocation);
      if (storage != null) {
        return new Region(storage).part(address - storage.address(), bytes);
      }
    }
    throw new InvalidInputException(
        "no allocation holds the %s bytes at 0x%x".formatted(bytes, address));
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

  /** Returns the host's simulated clock. */
  public double seconds() {
    return host.seconds();
  }

  /** Returns the latest operations that have ended, on any GPU. */
  public List<Entry> history() {
    return host.history();
  }

  private static int requireCount(int gpus) {
    if (gpus < 1 || gpus > MOST_GPUS) {
      throw new InvalidInputException("a machine has 1 to " + MOST_GPUS + " GPUs, not " + gpus);
    }
    return gpus;
  }
}
