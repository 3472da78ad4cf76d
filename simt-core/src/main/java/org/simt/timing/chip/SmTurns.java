package org.simt.timing.chip;

import java.util.concurrent.atomic.AtomicIntegerArray;

/**
 * Lets SMs that run a window in any order use what they share, such as a link, in the order of
 * their numbers. An SM that asks for its turn goes on once all below it have finished the window.
 * It runs those itself that no thread has begun, so it waits only for SMs that are under way.
 */
final class SmTurns {
  /** The states lie this far apart, each in a cache line of its own. */
  private static final int SPACING = 16;

  private static final int WAITING = 0;
  private static final int RUNNING = 1;
  private static final int HAS_TURN = 2;
  private static final int FINISHED = 3;

  private final AtomicIntegerArray states;
  private final int[] indexOfSm;
  private final int[] hostThreads;
  private HostThreads.Part part = (index, hostThread) -> {};

  SmTurns(int sms) {
    states = new AtomicIntegerArray(sms * SPACING);
    indexOfSm = new int[sms];
    hostThreads = new int[sms];
  }

  /** Starts a window in which {@code part} runs each of its parts, whose SMs share a turn. */
  void begin(WindowParts due, HostThreads.Part part) {
    this.part = part;
    for (int index = 0; index < due.count(); index++) {
      for (int i = due.start(index); i < due.start(index + 1); i++) {
        indexOfSm[due.sms.get(i).id()] = index;
      }
      states.setPlain(index * SPACING, WAITING);
    }
  }

  /** Runs a part, unless that has been begun. */
  void run(int index, int hostThread) {
    if (states.get(index * SPACING) == WAITING
        && states.compareAndSet(index * SPACING, WAITING, RUNNING)) {
      hostThreads[index] = hostThread;
      part.run(index, hostThread);
      states.setRelease(index * SPACING, FINISHED);
    }
  }

  /** Returns, to an SM that is running, when all those below it have finished. */
  void await(int sm) {
    int own = indexOfSm[sm];
    if (states.get(own * SPACING) == HAS_TURN) {
      return;
    }
    for (int index = 0; index < own; index++) {
      run(index, hostThreads[own]);
      for (int spins = 0; states.get(index * SPACING) != FINISHED; spins++) {
        HostThreads.pause(spins);
      }
    }
    states.setRelease(own * SPACING, HAS_TURN);
  }
}
