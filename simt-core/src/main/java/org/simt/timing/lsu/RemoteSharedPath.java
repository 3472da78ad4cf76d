package org.simt.timing.lsu;

import org.simt.execute.warp.MemoryAccess;
import org.simt.memory.cache.Coalescer;
import org.simt.profile.counter.Counter;

/** Takes accesses to the shared memory of another block, in sectors, over the cluster's network. */
final class RemoteSharedPath {
  private final int sm;
  private final ClusterNetwork network;
  private final MemoryPipe pipe;
  private final CurrentInstruction instruction;
  private final Coalescer coalescer = new Coalescer();

  RemoteSharedPath(
      int sm, ClusterNetwork network, MemoryPipe pipe, CurrentInstruction instruction) {
    this.sm = sm;
    this.network = network;
    this.pipe = pipe;
    this.instruction = instruction;
  }

  void access(MemoryAccess access) {
    coalescer.merge(pipe.addresses(access), access.lanes, access.bytes);
    int lines = coalescer.count();
    int sectors = 0;
    int operations = 0;
    for (int line = 0; line < lines; line++) {
      sectors += Integer.bitCount(coalescer.sectors(line));
      operations += coalescer.atomicOperations(line);
    }
    instruction.count(Counter.REMOTE_SHARED_REQUESTS, instruction.reachedCluster ? 0 : 1);
    instruction.count(Counter.REMOTE_SHARED_SECTORS, sectors);
    instruction.reachedCluster = true;

    long now = instruction.issueCycle;
    int owner = access.remoteSm;
    long sent =
        switch (access.kind) {
          case LOAD -> network.send(sm, owner, lines, now);
          case STORE -> network.send(sm, owner, sectors, now);
          case ATOMIC, REDUCTION -> network.update(sm, owner, operations, now);
        };
    long left = pipe.leaveAt(Math.max(pipe.enter(lines), sent));
    if (access.kind == MemoryAccess.Kind.LOAD) {
      left = Math.max(left, network.send(owner, sm, sectors, now));
    }
    // Its block stays until a store is acknowledged, too.
    instruction.readyNoSoonerThan(left + network.roundTripCycles());
  }
}
