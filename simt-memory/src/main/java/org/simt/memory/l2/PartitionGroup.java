package org.simt.memory.l2;

import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import org.simt.memory.network.AddressMap;
import org.simt.memory.network.Crossbar;
import org.simt.memory.network.Request;
import org.simt.memory.policy.DramScheduler;
import org.simt.memory.policy.ReplacementPolicy;

/**
 * Some columns of the address space. A request never leaves its column, so groups never touch each
 * other and can run on different host threads.
 */
public final class PartitionGroup {
  private final int index;
  private final int groups;
  private final PartitionSpec spec;
  private final Crossbar crossbar;
  private final IntFunction<ReplacementPolicy> replacement;
  private final IntFunction<DramScheduler> scheduling;
  private final @Nullable Column[] columns;
  private final TrafficTable traffic = new TrafficTable();
  private final Crossbar.Receiver receiver = this::receive;
  private int unanswered;

  /**
   * Makes group {@code index} of {@code groups}. Its columns are built when first used, with the
   * policies of each slice by its number.
   */
  public PartitionGroup(
      int index,
      int groups,
      PartitionSpec spec,
      Crossbar crossbar,
      IntFunction<ReplacementPolicy> replacement,
      IntFunction<DramScheduler> scheduling) {
    this.index = index;
    this.groups = groups;
    this.spec = spec;
    this.crossbar = crossbar;
    this.replacement = replacement;
    this.scheduling = scheduling;
    this.columns = new Column[spec.l2().slices() / spec.l2().sides()];
  }

  /** Returns which of {@code groups}, a power of two, serves a home. */
  public static int serving(int home, int groups) {
    return AddressMap.column(home) & (groups - 1);
  }

  /** Serves the requests that left their SMs before {@code endCycle}, and runs DRAM up to it. */
  public void advance(long endCycle) {
    if (idle()) {
      return;
    }
    crossbar.deliverRequests(index, endCycle, receiver);
    for (int number = index; number < columns.length; number += groups) {
      Column column = columns[number];
      if (column != null) {
        column.advance(endCycle);
      }
    }
  }

  /** Returns whether every request has been given its reply. */
  public boolean idle() {
    return unanswered == 0 && !crossbar.hasRequests(index);
  }

  /** Empties the slices, at no cost in simulated time. The group must be idle. */
  public void flush() {
    for (Column column : columns) {
      if (column != null) {
        column.flush();
      }
    }
  }

  /** Returns what this group has counted. */
  public TrafficTable traffic() {
    return traffic;
  }

  private void receive(long cycle, long target, long request) {
    unanswered++;
    int number = AddressMap.column(Request.home(request));
    Column column = columns[number];
    if (column == null) {
      column = new Column(spec, number, replacement, scheduling, traffic, this::reply);
      columns[number] = column;
    }
    column.receive(cycle, target, request);
  }

  private void reply(long request, long served) {
    long arrival = served + spec.timing().hitCycles() + spec.timing().distanceCycles(request);
    crossbar.reply(index, arrival, request);
    traffic.addReply(request, arrival);
    unanswered--;
  }
}
