package org.simt.timing.chip;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.function.ObjLongConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.simt.config.GpuConfig;
import org.simt.diagnostic.InvalidInputException;
import org.simt.scheduler.block.BlockPlacement;
import org.simt.scheduler.policy.Policy;
import org.simt.scheduler.policy.RestartListener;
import org.simt.scheduler.warp.WarpScheduler;

/**
 * The instances of one GPU's policies. Each is made when it is first needed and kept for good,
 * while the hardware that asks it is built again after an idle time or a fault.
 */
public final class GpuPolicies {
  final MemoryPolicies memory;
  private final GpuConfig config;
  private final IntFunction<WarpScheduler> warpSchedulerFactory;
  private final @Nullable WarpScheduler[] warpSchedulers;
  private @Nullable BlockPlacement placement;

  /** The counts that have been given to launches, or that grew outside any. */
  private Map<String, Long> accounted = Map.of();

  public GpuPolicies(GpuConfig config) {
    this.config = config;
    memory = new MemoryPolicies(config);
    warpSchedulerFactory = config.warpSchedulerFactory();
    warpSchedulers = new WarpScheduler[config.smCount()];
  }

  WarpScheduler warpScheduler(int sm) {
    if (warpSchedulers[sm] == null) {
      warpSchedulers[sm] = warpSchedulerFactory.apply(sm);
    }
    return requireNonNull(warpSchedulers[sm]);
  }

  BlockPlacement placement() {
    if (placement == null) {
      placement = config.blockPlacementFactory().get();
    }
    return placement;
  }

  /** What messages call an SM's scheduler. */
  String warpSchedulerName(int sm) {
    return nameOf("policy.warpScheduler", warpScheduler(sm));
  }

  String placementName() {
    return nameOf("policy.blockPlacement", placement());
  }

  /** Says that the GPU was idle, and now starts a launch. */
  void restart() {
    forEach(
        policy -> {
          if (policy instanceof RestartListener listener) {
            listener.restarted();
          }
        });
    accounted = counters();
  }

  /** Gives what each counter has grown by since the last call or restart, over all instances. */
  public void takeGrowth(ObjLongConsumer<String> into) {
    Map<String, Long> totals = counters();
    totals.forEach((name, total) -> into.accept(name, total - accounted.getOrDefault(name, 0L)));
    accounted = totals;
  }

  private Map<String, Long> counters() {
    Map<String, Long> sums = new HashMap<>(memory.counters());
    forEach(
        policy -> policy.counters().forEach((name, count) -> sums.merge(name, count, Long::sum)));
    return sums;
  }

  private void forEach(Consumer<Policy> call) {
    if (placement != null) {
      guard(call, placement, () -> "the block placement " + placementName());
    }
    for (int sm = 0; sm < warpSchedulers.length; sm++) {
      int id = sm;
      if (warpSchedulers[sm] != null) {
        guard(call, warpScheduler(sm), () -> "the warp scheduler " + warpSchedulerName(id));
      }
    }
  }

  private static void guard(Consumer<Policy> call, Policy policy, Supplier<String> subject) {
    try {
      call.accept(policy);
    } catch (RuntimeException | AssertionError | LinkageError | StackOverflowError e) {
      InvalidInputException failure = new InvalidInputException(subject.get() + " threw " + e);
      failure.addSuppressed(e);
      throw failure;
    }
  }

  private String nameOf(String key, Policy policy) {
    String configured = config.get(key);
    return configured.equals("custom") ? policy.getClass().getName() : configured;
  }
}
