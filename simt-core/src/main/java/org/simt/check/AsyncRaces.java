package org.simt.check;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.simt.diagnostic.Finding;
import org.simt.diagnostic.SourceLocation;

/**
 * Turns races that involve an asynchronous operation into findings. Each belongs on the line that
 * lacks a wait. One case seldom shows which that is, and the order in which the simulator ran the
 * two says nothing, so all the cases of a pair of lines are heard before it is placed.
 */
final class AsyncRaces {
  /** Why one access of the two is to blame, the weakest reason first. */
  private enum Ground {
    FURTHER_DOWN,
    /** It is a copy that overwrites what an earlier one brought, while that is being read. */
    REFILLS,
    /** It reads what a copy brings, and has waited for no such copy. */
    READS_FIRST,
    /** It is known to follow the start of the other. */
    FOLLOWS_START
  }

  private record Lines(SourceLocation upper, SourceLocation lower) {}

  private static final class Verdict {
    @Nullable Ground ground;
    long blamed;
    long other;
    String where = "";
    long count;
  }

  private final Stamps stamps;
  private final Findings findings;
  private final Actors actors;
  private final Map<Lines, Verdict> verdicts = new LinkedHashMap<>();

  AsyncRaces(Stamps stamps, Findings findings, Actors actors) {
    this.stamps = stamps;
    this.findings = findings;
    this.actors = actors;
  }

  /**
   * A thread makes or starts an access that races with an earlier one.
   *
   * @param lastWrite the one that those bytes had before
   */
  void race(
      CheckedBlock block,
      int thread,
      long stamp,
      long rival,
      long lastWrite,
      Supplier<String> where) {
    if (!stamps.manner(rival).writes()) {
      findings.noteEarlyRead(stamps.pc(rival), stamps.pc(stamp));
    }
    boolean rivalIsLower = placeOf(rival).compareTo(placeOf(stamp)) > 0;
    Ground ground = Ground.FURTHER_DOWN;
    boolean blamesRival = rivalIsLower;
    if (followsStart(block, thread, rival)) {
      ground = Ground.FOLLOWS_START;
      blamesRival = false;
    } else if (isLoad(rival) && !stamps.manner(stamp).writes()) {
      blamesRival = block.order.hasWaitedOn(rival, thread);
      ground = blamesRival ? Ground.REFILLS : Ground.READS_FIRST;
    } else if (isLoad(stamp)
        && !stamps.manner(rival).writes()
        && (lastWrite == Stamps.NONE || isLoad(lastWrite))) {
      blamesRival = lastWrite == Stamps.NONE;
      ground = blamesRival ? Ground.READS_FIRST : Ground.REFILLS;
    }
    Lines lines =
        rivalIsLower
            ? new Lines(placeOf(stamp), placeOf(rival))
            : new Lines(placeOf(rival), placeOf(stamp));
    Verdict verdict = verdicts.computeIfAbsent(lines, key -> new Verdict());
    verdict.count++;
    if (verdict.ground == null || ground.compareTo(verdict.ground) > 0) {
      verdict.ground = ground;
      verdict.blamed = blamesRival ? rival : stamp;
      verdict.other = blamesRival ? stamp : rival;
      verdict.where = where.get();
    }
  }

  /** Hands over the findings, when the launch has stopped. */
  void finish() {
    for (Verdict verdict : verdicts.values()) {
      SourceLocation place = placeOf(verdict.blamed);
      SourceLocation partner = placeOf(verdict.other);
      String message =
          "%s %s at %s, and %s it at %s, with nothing to order them; %s"
              .formatted(
                  actors.describe(verdict.blamed),
                  verdict.where,
                  place,
                  actors.describe(verdict.other),
                  partner,
                  remedy(verdict.other));
      findings.add(Finding.Kind.RACE, place, partner, 0, verdict.count, () -> message);
    }
  }

  private boolean followsStart(CheckedBlock block, int thread, long rival) {
    if (!stamps.isAsynchronous(rival)) {
      return isInFlight(rival);
    }
    CheckedBlock owner = block.cluster.named(stamps.block(rival));
    return owner != null
        && block.order.precedes(owner.channel(stamps.thread(rival)).lastStart, thread);
  }

  /** Whether it is the write of a copy into shared memory. */
  private boolean isLoad(long stamp) {
    return stamps.isAsynchronous(stamp)
        && stamps.manner(stamp).writes()
        && actors.kindOf(stamp) == Channel.Kind.MBARRIER;
  }

  private boolean isInFlight(long stamp) {
    return stamps.time(stamp) == stamps.never();
  }

  /** How to wait for an access. */
  private String remedy(long awaited) {
    if (stamps.isAsynchronous(awaited)) {
      return actors.kindOf(awaited).remedy;
    }
    return isInFlight(awaited)
        ? CopiesInFlight.REMEDY
        : "start it only after a barrier, or a wait on an mbarrier, at which that thread arrives once it is done";
  }

  private SourceLocation placeOf(long stamp) {
    return findings.placeOf(stamps.pc(stamp));
  }
}
