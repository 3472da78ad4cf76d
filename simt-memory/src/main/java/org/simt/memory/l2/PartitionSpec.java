package org.simt.memory.l2;

import org.simt.memory.dram.DramSpec;

/** All that is needed to build the memory partitions. */
public record PartitionSpec(Floorplan floorplan, L2Spec l2, L2Timing timing, DramSpec dram) {}
