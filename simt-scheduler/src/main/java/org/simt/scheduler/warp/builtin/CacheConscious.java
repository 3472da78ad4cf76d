package org.simt.scheduler.warp.builtin;

import java.util.List;
import java.util.Map;
import org.simt.scheduler.policy.PolicyContext;
import org.simt.scheduler.policy.PolicyParameter;
import org.simt.scheduler.policy.RestartListener;
import org.simt.scheduler.warp.CacheListener;
import org.simt.scheduler.warp.IssueListener;
import org.simt.scheduler.warp.ResidencyListener;
import org.simt.scheduler.warp.WarpScheduler;
import org.simt.scheduler.warp.WarpSchedulerProvider;
import org.simt.scheduler.warp.WarpView;

/**
 * Cache-conscious wavefront scheduling (Rogers et al., MICRO 2012).
 *
 * <p>A warp that misses a line which it once brought in has lost locality, and its score jumps.
 * Scores are stacked from the highest down; the warps pushed past a cutoff may not issue loads,
 * which leaves more of L1 to the others. Warps at a barrier are left out of the stack.
 */
public final class CacheConscious
    implements WarpScheduler, ResidencyListener, IssueListener, CacheListener, RestartListener {
  private static final PolicyParameter THROTTLE =
      PolicyParameter.real("throttle", 8, 0, 1024, "how far lost locality raises a score");
  private static final PolicyParameter BASE_SCORE =
      PolicyParameter.integer("baseScore", 100, 1, 1_000_000, "the score that all others fall to");
  private static final PolicyParameter VICTIM_TAGS =
      PolicyParameter.integer("victimTags", 16, 1, 1024, "evicted lines remembered for each warp");

  private final double throttle;
  private final int baseScore;
  private final VictimTags victims;
  private LocalityScores scores;
  private long instructions;
  private long victimHits;
  private long victimHitsAtRestart;
  private long throttledLoads;

  private CacheConscious(PolicyContext context) {
    throttle = context.real(THROTTLE);
    baseScore = context.integer(BASE_SCORE);
    victims = new VictimTags(context.integer(VICTIM_TAGS));
    scores = new LocalityScores(baseScore);
  }

  @Override
  public int select(int subCore, long readyWarps, WarpView warps) {
    long loads = readyWarps & warps.aboutToLoad();
    long barred = loads == 0 ? 0 : loads & scores.pastCutoff(warps);
    throttledLoads += Long.bitCount(barred);
    return GreedyThenOldest.choose(subCore, readyWarps & ~barred, warps);
  }

  /** The rate of lost locality is that of the present launches. */
  @Override
  public void restarted() {
    scores = new LocalityScores(baseScore);
    instructions = 0;
    victimHitsAtRestart = victimHits;
  }

  @Override
  public void started(int warp, WarpView warps) {
    victims.clear(warp);
    scores.set(warp, baseScore, warps.cycle());
  }

  @Override
  public void issued(int warp, WarpView warps) {
    instructions++;
  }

  @Override
  public void evicted(int warp, long line, WarpView warps) {
    victims.add(warp, line);
  }

  @Override
  public void missed(int warp, long line, WarpView warps) {
    if (victims.remove(warp, line)) {
      victimHits++;
      double cutoff = (double) Long.bitCount(warps.residentWarps()) * baseScore;
      double hitsPerInstruction =
          (double) (victimHits - victimHitsAtRestart) / Math.max(instructions, 1);
      scores.set(warp, (long) (hitsPerInstruction * throttle * cutoff), warps.cycle());
    }
  }

  @Override
  public Map<String, Long> counters() {
    return Map.of("ccws.victimHits", victimHits, "ccws.throttledLoads", throttledLoads);
  }

  /** Provides {@code ccws}. */
  public static final class Provider implements WarpSchedulerProvider {
    @Override
    public String name() {
      return "ccws";
    }

    @Override
    public String description() {
      return "gto, holding back loads while warps lose their own lines from L1";
    }

    @Override
    public List<PolicyParameter> parameters() {
      return List.of(THROTTLE, BASE_SCORE, VICTIM_TAGS);
    }

    @Override
    public WarpScheduler create(PolicyContext context) {
      return new CacheConscious(context);
    }
  }
}
