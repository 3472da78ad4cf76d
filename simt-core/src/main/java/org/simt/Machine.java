package org.simt;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.simt.config.GpuConfig;
import org.simt.config.parameter.Settings;
import org.simt.config.parameter.SystemParameters;
import org.simt.diagnostic.InvalidInputException;
import org.simt.diagnostic.KernelFaultException;

/**
 * A host with several GPUs. They share a timeline and an address space: a stream of one can copy to
 * another and wait for its events, and a kernel can be given a peer's array.
 *
 * <p>One thread at a time may use a machine and what it made.
 */
public final class Machine implements AutoCloseable {
  private static final int MOST_GPUS = 64;

  private final Host host;
  private final List<Gpu> gpus = new ArrayList<>();

  private Machine(List<GpuConfig> configs) {
    List<Settings> settings = configs.stream().map(each -> Settings.of(each.values())).toList();
    host = new Host(settings.get(0), configs.size());
    for (int i = 0; i < configs.size(); i++) {
      if (configs.size() > 1 && settings.get(i).get(SystemParameters.INTEGRATED)) {
        throw new InvalidInputException(
            configs.get(i).name() + " is part of its host (host.integrated), and has no peers");
      }
      gpus.add(new Gpu(host, configs.get(i), settings.get(i)));
    }
  }

  /** Creates a machine with {@code gpus} GPUs of one kind. */
  public static Machine create(GpuConfig config, int gpus) {
    return new Machine(Collections.nCopies(requireCount(gpus), config));
  }

  /** Creates a machine with a GPU of each config. The first gives the parameters of the host. */
  public static Machine create(List<GpuConfig> configs) {
    requireCount(configs.size());
    return new Machine(configs);
  }

  /** Returns the GPUs, in order. */
  public List<Gpu> gpus() {
    return Collections.unmodifiableList(gpus);
  }

  /** Returns one of the {@link #gpus}. */
  public Gpu gpu(int index) {
    return gpus.get(index);
  }

  /**
   * Waits for all that is queued on any GPU.
   *
   * @throws KernelFaultException if a launch among it faulted or deadlocked
   */
  public void synchronize() {
    host.awaitAll();
  }

  /** Returns the host's simulated clock, as {@link Gpu#seconds} does. */
  public double seconds() {
    return host.seconds();
  }

  /** {@linkplain #synchronize Waits}, and returns what all the GPUs have done. */
  public Timeline timeline() {
    synchronize();
    return Timeline.of(host.driver.history());
  }

  /** Closes every GPU. */
  @Override
  public void close() {
    gpus.forEach(Gpu::close);
  }

  private static int requireCount(int gpus) {
    if (gpus < 1 || gpus > MOST_GPUS) {
      throw new InvalidInputException("a machine has 1 to " + MOST_GPUS + " GPUs, not " + gpus);
    }
    return gpus;
  }
}
