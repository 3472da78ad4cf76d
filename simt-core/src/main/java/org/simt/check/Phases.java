package org.simt.check;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * An mbarrier as the checks follow it. Every arrival and every copy counts when it is issued, so
 * each belongs to the same phase in both engines, and a wait learns only of the phase that it is
 * for and of those before.
 */
final class Phases {
  private int expected;
  private int pending;
  private int outstandingBytes;
  private int parity;

  /** What has been brought to it so far, and up to the end of the last phase of each parity. */
  private Knowledge arriving = Knowledge.NONE;

  private final Knowledge[] completed = {Knowledge.NONE, Knowledge.NONE};
  private @Nullable Channel copies;

  void initialise(int count) {
    expected = count;
    pending = count;
    outstandingBytes = 0;
    parity = 0;
    arriving = Knowledge.NONE;
    Arrays.fill(completed, arriving);
  }

  /** The channel of the copies that complete on it. */
  Channel copies(CheckedBlock owner) {
    if (copies == null) {
      copies = owner.newChannel();
    }
    return copies;
  }

  /** The present phase will order some accesses, and tell that some others have been made. */
  void bring(Clock released, Clock made) {
    arriving = arriving.acquire(released).glimpse(made);
  }

  /**
   * Counts arrivals, of which {@code drops} will not come again, and bytes that are now awaited.
   */
  void count(int arrivals, int drops, int bytes) {
    pending -= arrivals;
    expected -= drops;
    outstandingBytes += bytes;
    if (expected <= 0) {
      // No phase follows, or no instruction initialised it and its phases cannot be told apart.
      Arrays.fill(completed, arriving);
    } else if (pending <= 0 && outstandingBytes == 0) {
      completed[parity] = arriving;
      parity ^= 1;
      pending += expected;
    }
  }

  /** What a thread knows once its wait for a phase of this parity has ended. */
  Knowledge pass(Knowledge known, int awaitedParity, boolean acquires) {
    Knowledge phase = completed[awaitedParity];
    return (acquires ? known.acquire(phase.ordered()) : known.glimpse(phase.ordered()))
        .glimpse(phase.glimpsed());
  }
}
