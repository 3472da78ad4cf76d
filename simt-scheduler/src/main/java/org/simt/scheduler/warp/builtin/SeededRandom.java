package org.simt.scheduler.warp.builtin;

import java.util.List;
import java.util.SplittableRandom;
import org.simt.scheduler.policy.PolicyContext;
import org.simt.scheduler.policy.PolicyParameter;
import org.simt.scheduler.policy.RestartListener;
import org.simt.scheduler.warp.WarpScheduler;
import org.simt.scheduler.warp.WarpSchedulerProvider;
import org.simt.scheduler.warp.WarpView;

/** Chooses uniformly: a floor for other policies, and a way to shake out races. */
public final class SeededRandom implements WarpScheduler, RestartListener {
  private static final PolicyParameter SEED =
      PolicyParameter.integer(
          "seed", 1, Integer.MIN_VALUE, Integer.MAX_VALUE, "selects the sequence of choices");

  private final long seed;
  private SplittableRandom random;

  private SeededRandom(int seed, int sm) {
    this.seed = (long) seed << Integer.SIZE | sm;
    random = new SplittableRandom(this.seed);
  }

  @Override
  public void restarted() {
    random = new SplittableRandom(seed);
  }

  @Override
  public int select(int subCore, long readyWarps, WarpView warps) {
    long left = readyWarps;
    for (int skips = random.nextInt(Long.bitCount(readyWarps)); skips > 0; skips--) {
      left &= left - 1;
    }
    return Long.numberOfTrailingZeros(left);
  }

  /** Provides {@code random}. */
  public static final class Provider implements WarpSchedulerProvider {
    @Override
    public String name() {
      return "random";
    }

    @Override
    public String description() {
      return "any ready warp, the same ones for the same seed";
    }

    @Override
    public List<PolicyParameter> parameters() {
      return List.of(SEED);
    }

    @Override
    public WarpScheduler create(PolicyContext context) {
      return new SeededRandom(context.integer(SEED), context.sm());
    }
  }
}
