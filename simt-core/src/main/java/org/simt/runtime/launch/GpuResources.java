package org.simt.runtime.launch;

import org.simt.check.WrittenMemory;
import org.simt.compiler.ir.Architecture;
import org.simt.config.GpuConfig;
import org.simt.memory.store.DeviceMemory;
import org.simt.profile.counter.Measurements;
import org.simt.scheduler.occupancy.SmResources;

/**
 * The GPU that a module is loaded on, as far as loading, checking and measuring need it.
 *
 * @param capability its compute capability as a target spells it: 86 for 8.6
 * @param written what the checker knows of the memory of the whole machine
 */
public record GpuResources(
    GpuConfig config,
    int capability,
    SmResources sm,
    Measurements.Clocks clocks,
    DeviceMemory memory,
    WrittenMemory written) {

  Architecture architecture() {
    return new Architecture(
        capability,
        sm.subCores(),
        sm.registers(),
        sm.registerUnit(),
        sm.maxWarps(),
        sm.maxBlocks());
  }
}
