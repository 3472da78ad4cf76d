package org.simt.scheduler.dispatch;

import java.util.BitSet;
import org.simt.scheduler.block.BlockPlacement;
import org.simt.scheduler.occupancy.Gpcs;

/**
 * Finds SMs for all the blocks of a grid's next cluster, or for none. The placement chooses each of
 * them among those that the hardware allows: for the first block, the SMs of every GPC that has
 * room for the whole cluster; for the others, the SMs of that GPC that the cluster has not taken.
 */
final class ClusterSeats {
  private final SmAccount[] accounts;
  private final Gpcs gpcs;
  private final QueuedGrid<?> grid;
  private final Vacancies room;

  /** The GPCs in which the placement has held back a block of this cluster. */
  private final BitSet declined = new BitSet();

  /** By rank. */
  final int[] sms;

  final int[] slots;

  ClusterSeats(SmAccount[] accounts, QueuedGrid<?> grid, Vacancies room) {
    this.accounts = accounts;
    this.gpcs = room.gpcs();
    this.grid = grid;
    this.room = room;
    sms = new int[grid.clusterBlocks];
    slots = new int[grid.clusterBlocks];
  }

  /** Returns whether some GPC has room for a cluster. */
  boolean any() {
    for (int gpc = 0; gpc < gpcs.count(); gpc++) {
      if (holdsCluster(gpc)) {
        return true;
      }
    }
    return false;
  }

  /** Takes a slot for each block, unless the placement holds the cluster back. */
  boolean take(BlockPlacement placement) {
    declined.clear();
    while (true) {
      for (int gpc = 0; gpc < gpcs.count(); gpc++) {
        if (declined.get(gpc) || !holdsCluster(gpc)) {
          close(gpc);
        }
      }
      int seated = 0;
      while (seated < sms.length && room.any() && seat(placement, seated)) {
        seated++;
      }
      if (seated < sms.length) {
        giveBack(seated);
      }
      room.updateAll();
      if (seated == 0 || seated == sms.length) {
        return seated > 0;
      }
      declined.set(gpcs.gpcOf(sms[0]));
    }
  }

  private boolean seat(BlockPlacement placement, int rank) {
    int sm = room.ask(placement);
    if (sm == BlockPlacement.NONE) {
      return false;
    }
    sms[rank] = sm;
    slots[rank] = accounts[sm].take(grid);
    grid.startedBlocks++;
    room.close(sm);
    for (int gpc = 0; rank == 0 && gpc < gpcs.count(); gpc++) {
      if (gpc != gpcs.gpcOf(sm)) {
        close(gpc);
      }
    }
    return true;
  }

  private void giveBack(int seated) {
    for (int rank = 0; rank < seated; rank++) {
      accounts[sms[rank]].release(slots[rank]);
    }
    grid.startedBlocks -= seated;
  }

  private boolean holdsCluster(int gpc) {
    int withRoom = 0;
    for (int i = 0; i < gpcs.size(gpc); i++) {
      withRoom += room.room(gpcs.firstSm(gpc) + i) > 0 ? 1 : 0;
    }
    return withRoom >= sms.length;
  }

  private void close(int gpc) {
    for (int i = 0; i < gpcs.size(gpc); i++) {
      room.close(gpcs.firstSm(gpc) + i);
    }
  }
}
