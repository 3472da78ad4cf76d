package org.simt.execute.access;

import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.IntSupplier;

/**
 * What a thread can ask the device runtime about its machine, whose GPUs are all alike.
 *
 * @param ordinal the number of the thread's own GPU
 * @param attributes the value of a {@code cudaDeviceAttr} for the GPU with an ordinal
 */
public record DeviceProperties(
    int ordinal,
    IntSupplier deviceCount,
    BiFunction<Integer, Integer, Optional<Integer>> attributes) {}
