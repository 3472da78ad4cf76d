package org.simt.timing.lsu;

import org.simt.memory.cache.MemoryWatchers;
import org.simt.memory.network.AddressMap;
import org.simt.memory.network.Crossbar;
import org.simt.memory.translation.Mmu;

/**
 * The crossbar, what an SM needs to find a line's partitions on it, who watches its grids, and the
 * network to the other SMs of its GPC.
 */
public record Interconnect(
    Crossbar crossbar,
    Mmu mmu,
    AddressMap addressMap,
    int groups,
    MemoryWatchers watchers,
    ClusterNetwork cluster) {}
