package org.simt.execute.access;

import java.util.OptionalInt;
import java.util.function.IntFunction;
import java.util.function.IntSupplier;

/**
 * What a thread can ask the device runtime about its machine, whose GPUs are all alike.
 *
 * @param ordinal the number of the thread's own GPU
 * @param attributes the value of each {@code cudaDeviceAttr} that simt models
 * @param pendingLaunches {@code cudaLimitDevRuntimePendingLaunchCount}
 */
public record DeviceProperties(
    int ordinal,
    IntSupplier deviceCount,
    IntFunction<OptionalInt> attributes,
    int pendingLaunches) {}
