package org.simt.runtime.launch;

import org.simt.check.WrittenMemory;
import org.simt.config.GpuConfig;
import org.simt.memory.store.DeviceMemory;
import org.simt.profile.counter.Measurements;
import org.simt.scheduler.occupancy.SmResources;

/**
 * The GPU that a module is loaded on, as far as loading, checking and measuring need it.
 *
 * @param written what the checker knows of the memory of the whole machine
 */
public record GpuResources(
    GpuConfig config,
    SmResources sm,
    Measurements.Clocks clocks,
    DeviceMemory memory,
    WrittenMemory written) {}
