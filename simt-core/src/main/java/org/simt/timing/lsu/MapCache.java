package org.simt.timing.lsu;

import java.util.Arrays;
import org.simt.execute.warp.BulkCopy;
import org.simt.execute.warp.Space;

/** The tensor maps that a TMA has fetched, by generic address. The oldest goes first. */
public final class MapCache {
  private final long[] addresses;
  private final long[] arrivals;
  private final int missCycles;
  private final int parameterMissCycles;
  private int oldest;

  MapCache(LsuSpec.Copies spec) {
    addresses = new long[spec.cachedMaps()];
    arrivals = new long[addresses.length];
    missCycles = spec.mapMissCycles();
    parameterMissCycles = spec.parameterMissCycles();
  }

  /** Returns when a map that is asked for now is in the cache, which may be long ago. */
  public long fetch(long address, long now) {
    int entry = find(address);
    if (entry < 0) {
      entry = oldest;
      oldest = (oldest + 1) % addresses.length;
      addresses[entry] = address;
      arrivals[entry] =
          now + (Space.of(address) == Space.PARAMETER ? parameterMissCycles : missCycles);
    }
    return arrivals[entry];
  }

  public void drop(long address) {
    int entry = find(address);
    if (entry >= 0) {
      addresses[entry] = BulkCopy.NO_MAP;
    }
  }

  void clear() {
    Arrays.fill(addresses, BulkCopy.NO_MAP);
    oldest = 0;
  }

  private int find(long address) {
    for (int entry = 0; entry < addresses.length; entry++) {
      if (addresses[entry] == address) {
        return entry;
      }
    }
    return -1;
  }
}
