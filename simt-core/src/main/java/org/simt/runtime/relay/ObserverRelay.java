package org.simt.runtime.relay;

import java.util.List;
import org.simt.execute.program.Program;
import org.simt.execute.warp.Block;
import org.simt.execute.warp.BulkCopy;
import org.simt.execute.warp.Caching;
import org.simt.execute.warp.ExecutionListener;
import org.simt.execute.warp.MemoryAccess;
import org.simt.execute.warp.Scope;
import org.simt.execute.warp.Space;
import org.simt.execute.warp.Warp;
import org.simt.memory.cache.MemoryWatcher;
import org.simt.memory.policy.CacheRequest;
import org.simt.memory.policy.CachedLine;
import org.simt.memory.policy.DramRequest;
import org.simt.observe.KernelObserver;
import org.simt.profile.counter.Counter;

/** Tells observers what happens in one grid. */
public final class ObserverRelay implements ExecutionListener, MemoryWatcher {
  private final KernelObserver[] observers;
  private final CurrentEvent event;
  private final MemoryAccess piece = new MemoryAccess();

  public ObserverRelay(String kernel, long grid, Program program, List<KernelObserver> observers) {
    this.observers = observers.toArray(new KernelObserver[0]);
    event = new CurrentEvent(kernel, grid, program);
  }

  @Override
  public void blockStarted(Block block) {
    event.ofBlock(block);
    for (KernelObserver observer : observers) {
      observer.blockStarted(event);
    }
  }

  @Override
  public void blockEnded(Block block) {
    event.ofBlock(block);
    for (KernelObserver observer : observers) {
      observer.blockEnded(event);
    }
  }

  @Override
  public void executing(Warp warp, int lanes) {
    event.ofLanes(warp, warp.activeLanes(), lanes);
    for (KernelObserver observer : observers) {
      observer.issued(event);
    }
  }

  @Override
  public void branched(Warp warp, int reached, int taken) {
    event.ofLanes(warp, reached, taken);
    for (KernelObserver observer : observers) {
      observer.branched(event);
    }
  }

  @Override
  public void accessed(Warp warp, MemoryAccess access) {
    event.ofAccess(warp, access);
    for (KernelObserver observer : observers) {
      observer.accessed(event);
    }
  }

  /** Each piece is an access of the issuing lane, and in shared memory each chunk of it is. */
  @Override
  public void copied(Warp warp, BulkCopy copy) {
    MemoryAccess.Kind write = copy.reduces ? MemoryAccess.Kind.REDUCTION : MemoryAccess.Kind.STORE;
    boolean stores = copy.route == BulkCopy.Route.STORE;
    Space far = copy.route == BulkCopy.Route.SEND ? Space.SHARED : Space.GLOBAL;
    int own = warp.block().rank();
    for (int i = 0; i < copy.pieces(); i++) {
      if (copy.address(i) != BulkCopy.OUTSIDE) {
        piece.rank = own;
        show(
            warp,
            copy.lane,
            stores ? write : MemoryAccess.Kind.LOAD,
            far,
            copy.address(i),
            copy.bytes(i));
      } else if (stores) {
        continue;
      }
      for (int ranks = stores ? 1 << own : copy.ranks; ranks != 0; ranks &= ranks - 1) {
        piece.rank = Integer.numberOfTrailingZeros(ranks);
        showChunks(warp, copy, i, stores ? MemoryAccess.Kind.LOAD : write);
      }
    }
  }

  private void showChunks(Warp warp, BulkCopy copy, int index, MemoryAccess.Kind kind) {
    int bytes = copy.bytes(index);
    for (int done = 0, size; done < bytes; done += size) {
      int at = copy.sharedOffset(index, done);
      size = Math.min(bytes - done, BulkCopy.CHUNK_BYTES - at % BulkCopy.CHUNK_BYTES);
      show(warp, copy.lane, kind, Space.SHARED, at, size);
    }
  }

  private void show(Warp warp, int lane, MemoryAccess.Kind kind, Space space, long at, int bytes) {
    piece.setNature(kind, space, Caching.NORMAL, Scope.NONE);
    piece.bytes = bytes;
    piece.addresses[lane] = at;
    piece.setAddresses(piece.addresses, 0, 1 << lane);
    accessed(warp, piece);
  }

  @Override
  public void arrived(Warp warp, int lanes, int barrier, int threads, boolean waits) {
    event.ofArrival(warp, lanes, barrier, waits);
    for (KernelObserver observer : observers) {
      observer.arrived(event);
    }
  }

  @Override
  public void barrierReleased(Block block, int barrier) {
    event.ofBlock(block);
    for (KernelObserver observer : observers) {
      observer.barrierReleased(event, barrier);
    }
  }

  @Override
  public void stalled(Warp warp, int pc, Counter reason, long from, long to) {
    event.ofStall(warp, pc, reason, from, to);
    for (KernelObserver observer : observers) {
      observer.stalled(event);
    }
  }

  @Override
  public void lookedUp(CacheRequest request, boolean hit) {
    for (KernelObserver observer : observers) {
      observer.lookedUp(request, hit);
    }
  }

  @Override
  public void evicted(CachedLine line, CacheRequest by) {
    for (KernelObserver observer : observers) {
      observer.evicted(line, by);
    }
  }

  @Override
  public void dramQueued(DramRequest request) {
    for (KernelObserver observer : observers) {
      observer.dramQueued(request);
    }
  }

  @Override
  public void dramServed(DramRequest request, boolean rowHit, long doneCycle) {
    for (KernelObserver observer : observers) {
      observer.dramServed(request, rowHit, doneCycle);
    }
  }
}
