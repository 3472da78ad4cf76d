package org.simt.scheduler.dispatch;

import java.util.BitSet;
import java.util.List;
import java.util.function.IntFunction;
import org.simt.scheduler.block.BlockPlacement;
import org.simt.scheduler.block.GridView;
import org.simt.scheduler.block.SmActivity;
import org.simt.scheduler.block.SmView;
import org.simt.scheduler.occupancy.Gpcs;

/** The room that each SM has for a queued grid, kept up to date. It is what a placement sees. */
final class Vacancies implements SmView {
  private final SmAccount[] sms;
  private final Gpcs gpcs;
  private final QueuedGrid<?> grid;
  private final int[] room;
  private final BitSet withRoom;
  private final List<GridView> grids;
  private final IntFunction<SmActivity> activity;
  long cycle;

  Vacancies(
      SmAccount[] sms,
      Gpcs gpcs,
      QueuedGrid<?> grid,
      List<GridView> grids,
      IntFunction<SmActivity> activity) {
    this.grids = grids;
    this.activity = activity;
    this.sms = sms;
    this.gpcs = gpcs;
    this.grid = grid;
    this.room = new int[sms.length];
    this.withRoom = new BitSet(sms.length);
    updateAll();
  }

  /** Returns the placement's choice for the next block: an SM with room, or none. */
  int ask(BlockPlacement placement) {
    int sm = placement.place(this);
    boolean exists = sm >= 0 && sm < sms.length;
    if (sm != BlockPlacement.NONE && (!exists || room[sm] == 0)) {
      String noRoom = grid.clusterBlocks == 1 ? "has no room" : "has no room for it in its cluster";
      throw new PlacementException(
          "chose SM %s for block %s, but it %s"
              .formatted(sm, block(), exists ? noRoom : "does not exist"));
    }
    return sm;
  }

  void updateAll() {
    for (int sm = 0; sm < sms.length; sm++) {
      update(sm);
    }
  }

  /** Hides an SM's room until it is updated. */
  void close(int sm) {
    room[sm] = 0;
    withRoom.clear(sm);
  }

  boolean any() {
    return !withRoom.isEmpty();
  }

  void update(int sm) {
    room[sm] = sms[sm].room(grid);
    withRoom.set(sm, room[sm] > 0);
  }

  @Override
  public int smCount() {
    return sms.length;
  }

  @Override
  public long cycle() {
    return cycle;
  }

  @Override
  public GridView grid() {
    return grid;
  }

  @Override
  public List<GridView> grids() {
    return grids;
  }

  @Override
  public long block() {
    return grid.blockAfter(grid.startedBlocks);
  }

  @Override
  public int clusterRank() {
    return (int) (grid.startedBlocks % grid.clusterBlocks);
  }

  @Override
  public Gpcs gpcs() {
    return gpcs;
  }

  @Override
  public long gridBlocks() {
    return grid.blocks;
  }

  @Override
  public int blocksPerSm() {
    return grid.blocksPerSm;
  }

  @Override
  public int room(int sm) {
    return room[sm];
  }

  @Override
  public int residentBlocks(int sm) {
    return sms[sm].residentBlocks();
  }

  @Override
  public int nextWithRoom(int sm) {
    return withRoom.nextSetBit(sm);
  }

  @Override
  public SmActivity activity(int sm) {
    return activity.apply(sm);
  }
}
