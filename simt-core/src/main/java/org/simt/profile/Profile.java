package org.simt.profile;

import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import org.simt.diagnostic.Finding;
import org.simt.diagnostic.InvalidInputException;
import org.simt.diagnostic.SourceLocation;
import org.simt.diagnostic.spelling.Spelling;
import org.simt.profile.counter.Counter;
import org.simt.profile.counter.CounterValues;
import org.simt.profile.counter.Measurements;
import org.simt.profile.counter.Measurements.Line;
import org.simt.profile.counter.ProfileAccess;
import org.simt.scheduler.occupancy.Occupancy;

/**
 * What a launch measured. It is immutable, and holds nothing that depends on the host: the same
 * launch on the same GPU state gives the same profile.
 *
 * <p>{@link #toString} is a one-screen summary.
 */
public final class Profile extends Counts {
  static {
    ProfileAccess.grant(
        new ProfileAccess<Profile>() {
          @Override
          public Profile profileOf(Measurements measurements) {
            return new Profile(measurements);
          }

          @Override
          public Measurements measurementsOf(Profile profile) {
            return profile.measured;
          }
        });
  }

  private final Measurements measured;

  private Profile(Measurements measured) {
    super(measured.totals(), measured.timed());
    this.measured = measured;
  }

  /** Returns the sum of one or more profiles, as {@link #plus} adds them. */
  public static Profile sum(Collection<Profile> profiles) {
    return profiles.stream()
        .reduce(Profile::plus)
        .orElseThrow(() -> new InvalidInputException("there are no profiles to add up"));
  }

  /**
   * Returns the profile of this launch followed by another: counts and times add up, and ratios are
   * derived from the sums. The sum is timed, or checked, only if both are.
   */
  public Profile plus(Profile other) {
    return new Profile(measured.plus(other.measured));
  }

  /** Returns the launch's label, which is the kernel's name unless one was given. */
  public String label() {
    return measured.label();
  }

  /** Returns whether the checker watched the launch. */
  public boolean isChecked() {
    return measured.checked();
  }

  /** Returns whether a budget or a fault ended the launch before its last thread did. */
  public boolean isPartial() {
    return measured.stoppedBy() != null;
  }

  /** Returns why the profile {@linkplain #isPartial is partial}. */
  public Optional<String> stopReason() {
    return Optional.ofNullable(measured.stoppedBy());
  }

  /** Returns the bugs that were found. Without the checker, only one that stopped the launch is. */
  public List<Finding> findings() {
    return measured.findings();
  }

  /** Returns the SM cycles from the launch to its end, the launch overhead included. */
  public long cycles() {
    timed("time");
    return measured.cycles();
  }

  /** Returns the simulated time of the {@link #cycles}. */
  public double seconds() {
    timed("time");
    return measured.seconds();
  }

  /** Returns the warp instructions that an SM issued in a cycle in which it held a warp. */
  public double ipc() {
    return ratio(warpInstructions(), timed("IPC").get(Counter.ACTIVE_CYCLES), 0);
  }

  /**
   * Returns how many blocks and warps of this launch fit an SM, and what limits them.
   *
   * @throws NotMeasuredException if this is a sum of launches that differ in it
   */
  public Occupancy occupancy() {
    Measurements.Shape shape = measured.shape();
    if (shape == null) {
      throw new NotMeasuredException(
          "theoretical occupancy", "the launches of this sum differ in it; ask each of them");
    }
    return shape.occupancy();
  }

  /** Returns the mean share of its warp slots that an SM used, while it used any. */
  public double achievedOccupancy() {
    long warpCycles = timed("achieved occupancy").get(Counter.WARP_CYCLES);
    return ratio(warpCycles, measured.warpSlotCycles(), 0);
  }

  /** Returns the sectors that were looked up in L2. */
  public long l2Sectors() {
    return timed("the L2 hit rate").sum(Counter.L2_SECTOR_HITS, Counter.L2_SECTOR_MISSES);
  }

  /** Returns the share of {@link #l2Sectors} that hit, or 0 if there are none. */
  public double l2HitRate() {
    return ratio(values().get(Counter.L2_SECTOR_HITS), l2Sectors(), 0);
  }

  /** Returns the bytes that were read from DRAM. */
  public long dramBytesRead() {
    return timed("DRAM traffic").get(Counter.DRAM_BYTES_READ);
  }

  /** Returns the bytes written to DRAM. Dirty lines that are still in L2 are not among them. */
  public long dramBytesWritten() {
    return timed("DRAM traffic").get(Counter.DRAM_BYTES_WRITTEN);
  }

  /** Returns the DRAM traffic in both directions over the launch's time. */
  public double dramBytesPerSecond() {
    return cycles() == 0 ? 0 : (double) (dramBytesRead() + dramBytesWritten()) / seconds();
  }

  /**
   * Returns every metric that was measured, in a fixed order, under the names and in the units of
   * Nsight Compute. Those that it does not have start with {@code simt__}. A count is a {@code
   * Long}, anything else a {@code Double}.
   */
  public Map<String, Number> metrics() {
    return Metrics.of(this);
  }

  /** Returns one of the {@link #metrics}. */
  public double metric(String name) {
    Map<String, Number> metrics = metrics();
    Number value = metrics.get(name);
    if (value == null) {
      String reason = isTimed() ? "there is no such metric" : "a functional run has no such metric";
      throw new NotMeasuredException(name, reason + Spelling.suggest(name, metrics.keySet()));
    }
    return value.doubleValue();
  }

  /** Returns the counters that observers and policies published, sorted by name. */
  public Map<String, Long> counters() {
    return Collections.unmodifiableMap(measured.published());
  }

  /** Returns one of the {@link #counters}. */
  public long counter(String name) {
    Long value = counters().get(name);
    if (value == null) {
      throw new NotMeasuredException(
          name, "no observer or policy published it" + Spelling.suggest(name, counters().keySet()));
    }
    return value;
  }

  /** Returns the counts of each source line that ran, or PTX line where there is no source. */
  public SortedMap<SourceLocation, Counts> bySourceLine() {
    return byLine(Line::source);
  }

  /** Returns the counts of each PTX line that ran. */
  public SortedMap<SourceLocation, Counts> byPtxLine() {
    return byLine(Line::ptx);
  }

  /** Returns the counts of each SM, by its number. */
  public List<Counts> bySm() {
    return measured.sms().stream().map(values -> new Counts(values, isTimed())).toList();
  }

  @Override
  public String toString() {
    return Summary.of(this);
  }

  Measurements measured() {
    return measured;
  }

  private SortedMap<SourceLocation, Counts> byLine(Function<Line, SourceLocation> place) {
    Map<SourceLocation, CounterValues> sums = new TreeMap<>();
    measured
        .lines()
        .forEach((line, values) -> sums.merge(place.apply(line), values, CounterValues::plus));
    SortedMap<SourceLocation, Counts> counts = new TreeMap<>();
    sums.forEach((location, values) -> counts.put(location, new Counts(values, isTimed())));
    return Collections.unmodifiableSortedMap(counts);
  }
}
