package org.simt.check;

import java.util.ArrayDeque;
import java.util.function.Consumer;
import org.simt.execute.warp.Lanes;
import org.simt.execute.warp.MemoryAccess;

/** A warp's {@code cp.async} writes that their threads have not yet waited for. */
final class CopiesInFlight {
  static final String REMEDY =
      "wait for the asynchronous copy first, with cp.async.wait_group and then a barrier";

  /** A warp that never waits would grow the list for ever. */
  private static final int MAX_COPIES = 1024;

  /**
   * One instruction's writes.
   *
   * @param groups for each lane, how many groups it had committed before
   */
  record Copy(int pc, MemoryAccess access, int[] groups) {}

  private final ArrayDeque<Copy> copies = new ArrayDeque<>();
  private final int[] committedGroups = new int[Lanes.COUNT];

  void add(int pc, MemoryAccess access, Consumer<Copy> landed) {
    if (copies.size() == MAX_COPIES) {
      landed.accept(copies.removeFirst());
    }
    MemoryAccess kept = new MemoryAccess();
    kept.copy(access);
    copies.addLast(new Copy(pc, kept, committedGroups.clone()));
  }

  void commit(int lanes) {
    for (int rest = lanes; rest != 0; rest &= rest - 1) {
      committedGroups[Lanes.first(rest)]++;
    }
  }

  /**
   * Lands the copies of some lanes but for their newest groups. An {@code unfinished} of -1 also
   * lands those that are in no group yet.
   */
  void await(int lanes, int unfinished, Consumer<Copy> landed) {
    for (Copy copy : copies) {
      int inFlight = copy.access().lanes;
      int done = 0;
      for (int rest = lanes & inFlight; rest != 0; rest &= rest - 1) {
        int lane = Lanes.first(rest);
        done |= committedGroups[lane] - copy.groups()[lane] > unfinished ? 1 << lane : 0;
      }
      copy.access().lanes = done;
      landed.accept(copy);
      copy.access().lanes = inFlight & ~done;
    }
    copies.removeIf(copy -> copy.access().lanes == 0);
  }
}
