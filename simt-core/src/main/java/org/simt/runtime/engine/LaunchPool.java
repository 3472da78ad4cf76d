package org.simt.runtime.engine;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The slots that a GPU has for child launches that are pending. A child holds one from its launch
 * until it and its children have ended, but not while its tail launches run.
 *
 * <p>On an H100 a thread launches no faster than short children run, so a loop of any length in one
 * thread succeeds (reference/probes/device-runtime.txt). Here a launch is quick, and a functional
 * run starts no child before its parent ends. So the launches of one thread share a slot, unless
 * they are tail launches, which can never start early.
 */
final class LaunchPool {
  /** A slot, and how many launches share it. */
  final class Slot {
    private final Object owner;
    private final GridFamily family;
    private int launches;

    private Slot(Object owner, GridFamily family) {
      this.owner = owner;
      this.family = family;
    }

    void release() {
      if (--launches == 0) {
        taken.remove(owner);
      }
    }
  }

  private int capacity;
  private final Map<Object, Slot> taken = new HashMap<>();

  LaunchPool(int capacity) {
    this.capacity = capacity;
  }

  int capacity() {
    return capacity;
  }

  void setCapacity(int capacity) {
    this.capacity = capacity;
  }

  /** The slot for a launch, which those with an equal owner share; or null if all are taken. */
  @Nullable Slot take(Object owner, GridFamily family) {
    if (taken.size() >= capacity && !taken.containsKey(owner)) {
      return null;
    }
    Slot slot = taken.computeIfAbsent(owner, absent -> new Slot(owner, family));
    slot.launches++;
    return slot;
  }

  /** Frees the slots of a family that has ended, however it did. */
  void forget(GridFamily family) {
    taken.values().removeIf(slot -> slot.family == family);
  }
}
