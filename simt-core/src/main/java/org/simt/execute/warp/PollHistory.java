package org.simt.execute.warp;

/**
 * What a warp has done since it was suspected of waiting for ever. It means something only for as
 * long as memory has not changed.
 */
public final class PollHistory {
  private int repeatedOnce;
  private int repeatedTwice;
  private int clockReads;

  public void forget() {
    repeatedOnce = 0;
    repeatedTwice = 0;
  }

  /** Lanes go round a loop that only a change of memory can end. */
  public void repeat(int lanes) {
    repeatedTwice |= repeatedOnce & lanes;
    repeatedOnce |= lanes;
  }

  /** The lanes that will stay in such a loop. Their first repeat may have followed an old poll. */
  public int trappedLanes() {
    return repeatedTwice;
  }

  public void readClock(int lanes) {
    clockReads += (lanes & ~repeatedTwice) == 0 ? 0 : 1;
  }

  /** How often a lane that is not trapped has read a clock, as a wait with a timeout does. */
  int clockReads() {
    return clockReads;
  }
}
