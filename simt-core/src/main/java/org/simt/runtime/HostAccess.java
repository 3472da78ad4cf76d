package org.simt.runtime;

import java.util.List;
import org.simt.runtime.system.Device;
import org.simt.runtime.system.Host;
import org.simt.runtime.system.Transfer;
import org.simt.runtime.system.Transfer.End;

/** How the host reads and writes a region with no stream, and what that takes. */
enum HostAccess {
  READ,
  WRITE,
  FILL;

  /** Has {@code move} run once the host may touch the region. */
  void perform(Region region, Runnable move) {
    Storage storage = region.liveStorage();
    Device gpu = storage.context().device();
    Host host = storage.context().host();
    if (host.isSimulating()) {
      move.run();
      return;
    }
    switch (storage.placement()) {
      case DEVICE -> {
        Transfer transfer = transfer(gpu, region, move);
        host.submitBehindAll(transfer, region.span());
        host.await(List.of(transfer));
      }
      case PINNED -> {
        host.touchPinned(region.span(), this != READ, storage.name());
        move.run();
      }
      case UNIFIED -> {
        host.awaitAll();
        host.touchUnified(region.span(), storage.name(), gpu);
        move.run();
      }
    }
  }

  /** This access as the work of a copy engine of {@code gpu}. */
  Transfer transfer(Device gpu, Region region, Runnable move) {
    String name = region.name();
    return switch (this) {
      case READ -> Transfer.copy(gpu, name + " to host", region.end(), End.PAGEABLE, move);
      case WRITE -> Transfer.copy(gpu, "host to " + name, End.PAGEABLE, region.end(), move);
      case FILL -> Transfer.fill(gpu, name, region.span(), region.sizeBytes(), move);
    };
  }
}
