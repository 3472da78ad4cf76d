package org.simt;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.simt.config.GpuConfig;
import org.simt.diagnostic.KernelFaultException;
import org.simt.runtime.Context;
import org.simt.runtime.Driver;

/**
 * A host with several GPUs. They share a timeline and an address space: a stream of one can copy to
 * another and wait for its events, and a kernel can be given a peer's array.
 *
 * <p>One thread at a time may use a machine and what it made.
 */
public final class Machine implements AutoCloseable {
  private final Driver driver;
  private final List<Gpu> gpus = new ArrayList<>();

  private Machine(Driver driver) {
    this.driver = driver;
    for (Context context : driver.contexts()) {
      gpus.add(new Gpu(driver, context));
    }
  }

  /** Creates a machine with {@code gpus} GPUs of one kind. */
  public static Machine create(GpuConfig config, int gpus) {
    return new Machine(new Driver(config, gpus));
  }

  /** Creates a machine with a GPU of each config. The first gives the parameters of the host. */
  public static Machine create(List<GpuConfig> configs) {
    return new Machine(new Driver(configs));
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
    driver.synchronize();
  }

  /** Returns the host's simulated clock, as {@link Gpu#seconds} does. */
  public double seconds() {
    return driver.seconds();
  }

  /** {@linkplain #synchronize Waits}, and returns what all the GPUs have done. */
  public Timeline timeline() {
    synchronize();
    return Timeline.of(driver.history());
  }

  /** Closes every GPU. */
  @Override
  public void close() {
    gpus.forEach(Gpu::close);
  }
}
