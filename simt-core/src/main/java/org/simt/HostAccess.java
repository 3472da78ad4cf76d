package org.simt;

import java.util.List;
import org.simt.runtime.system.Driver;
import org.simt.runtime.system.Transfer;
import org.simt.runtime.system.Transfer.End;

/** How the host reads and writes an array with no stream, and what that takes. */
enum HostAccess {
  READ,
  WRITE,
  FILL;

  /** Has {@code move} run once the host may touch the region. */
  void perform(Region region, Runnable move) {
    Storage storage = region.liveStorage();
    Gpu gpu = storage.gpu();
    Driver driver = gpu.host().driver;
    if (driver.isSimulating()) {
      move.run();
      return;
    }
    switch (storage.placement()) {
      case DEVICE -> {
        Transfer transfer = transfer(gpu, region, move);
        gpu.host().submitBehindAll(transfer, gpu, region.span());
        gpu.host().await(List.of(transfer), null);
      }
      case PINNED -> {
        driver.touchPinned(region.span(), this != READ, storage.name());
        move.run();
      }
      case UNIFIED -> {
        gpu.host().awaitAll();
        driver.touchUnified(region.span(), storage.name(), gpu.device());
        move.run();
      }
    }
  }

  /** This access as the work of a copy engine of {@code gpu}. */
  Transfer transfer(Gpu gpu, Region region, Runnable move) {
    String name = region.storage().name();
    return switch (this) {
      case READ -> Transfer.copy(gpu.device(), name + " to host", region.end(), End.PAGEABLE, move);
      case WRITE ->
          Transfer.copy(gpu.device(), "host to " + name, End.PAGEABLE, region.end(), move);
      case FILL -> Transfer.fill(gpu.device(), name, region.span(), move);
    };
  }
}
