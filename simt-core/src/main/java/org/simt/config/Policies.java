package org.simt.config;

import static org.simt.config.parameter.PolicyParameters.BLOCK_PLACEMENT;
import static org.simt.config.parameter.PolicyParameters.DRAM_SCHEDULER;
import static org.simt.config.parameter.PolicyParameters.L1_REPLACEMENT;
import static org.simt.config.parameter.PolicyParameters.L2_REPLACEMENT;
import static org.simt.config.parameter.PolicyParameters.WARP_SCHEDULER;

import java.util.Map;
import java.util.ServiceConfigurationError;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.simt.config.parameter.Settings;
import org.simt.diagnostic.InvalidInputException;
import org.simt.memory.policy.DramScheduler;
import org.simt.memory.policy.DramSchedulerProvider;
import org.simt.memory.policy.ReplacementPolicy;
import org.simt.memory.policy.ReplacementPolicyProvider;
import org.simt.scheduler.block.BlockPlacement;
import org.simt.scheduler.block.BlockPlacementProvider;
import org.simt.scheduler.warp.WarpScheduler;
import org.simt.scheduler.warp.WarpSchedulerProvider;

/** The policies of a config, ready to be instantiated. */
record Policies(
    NamedPolicy<IntFunction<WarpScheduler>> warps,
    NamedPolicy<IntFunction<BlockPlacement>> blocks,
    NamedPolicy<ReplacementPolicy.Factory> l1,
    NamedPolicy<ReplacementPolicy.Factory> l2,
    NamedPolicy<Supplier<DramScheduler>> dram) {

  /** Finds the policies that {@code settings} name, and keeps those of {@code old} that they do. */
  static Policies find(Settings settings, ClassLoader loader, @Nullable Policies old) {
    String warps = settings.get(WARP_SCHEDULER);
    String blocks = settings.get(BLOCK_PLACEMENT);
    String l1 = settings.get(L1_REPLACEMENT);
    String l2 = settings.get(L2_REPLACEMENT);
    String dram = settings.get(DRAM_SCHEDULER);
    try {
      return new Policies(
          old != null && old.warps.text().equals(warps)
              ? old.warps
              : NamedPolicy.scheduling(
                  "warp scheduler", warps, WarpSchedulerProvider.installed(loader)),
          old != null && old.blocks.text().equals(blocks)
              ? old.blocks
              : NamedPolicy.scheduling(
                  "block placement", blocks, BlockPlacementProvider.installed(loader)),
          old != null && old.l1.text().equals(l1) ? old.l1 : replacement(l1, loader),
          old != null && old.l2.text().equals(l2) ? old.l2 : replacement(l2, loader),
          old != null && old.dram.text().equals(dram)
              ? old.dram
              : NamedPolicy.memory(
                  "DRAM scheduler", dram, DramSchedulerProvider.installed(loader)));
    } catch (ServiceConfigurationError | LinkageError broken) {
      throw new InvalidInputException("a plugin cannot be loaded: " + broken.getMessage(), broken);
    }
  }

  /** Returns the settings that name these policies. */
  Map<String, String> texts() {
    return Map.of(
        WARP_SCHEDULER.key(), warps.text(),
        BLOCK_PLACEMENT.key(), blocks.text(),
        L1_REPLACEMENT.key(), l1.text(),
        L2_REPLACEMENT.key(), l2.text(),
        DRAM_SCHEDULER.key(), dram.text());
  }

  Policies withWarps(IntFunction<WarpScheduler> factory) {
    return new Policies(NamedPolicy.custom(factory), blocks, l1, l2, dram);
  }

  Policies withBlocks(IntFunction<BlockPlacement> factory) {
    return new Policies(warps, NamedPolicy.custom(factory), l1, l2, dram);
  }

  Policies withL1(ReplacementPolicy.Factory factory) {
    return new Policies(warps, blocks, NamedPolicy.custom(factory), l2, dram);
  }

  Policies withL2(ReplacementPolicy.Factory factory) {
    return new Policies(warps, blocks, l1, NamedPolicy.custom(factory), dram);
  }

  Policies withDram(Supplier<DramScheduler> factory) {
    return new Policies(warps, blocks, l1, l2, NamedPolicy.custom(factory));
  }

  private static NamedPolicy<ReplacementPolicy.Factory> replacement(
      String text, ClassLoader loader) {
    return NamedPolicy.memory(
        "replacement policy", text, ReplacementPolicyProvider.installed(loader));
  }
}
