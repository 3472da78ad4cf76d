package org.simt.timing.lsu;

import org.simt.memory.network.AddressMap;
import org.simt.memory.network.Crossbar;

/** The crossbar, and what an SM needs to find a line's group of partitions on it. */
public record Interconnect(Crossbar crossbar, AddressMap addressMap, int groups) {}
