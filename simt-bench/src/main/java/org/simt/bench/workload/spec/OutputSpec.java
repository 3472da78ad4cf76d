package org.simt.bench.workload.spec;

import java.util.OptionalDouble;

/**
 * A buffer that holds a result.
 *
 * @param tolerance how far it may be from the hardware's; absent for bit for bit
 */
public record OutputSpec(String name, OptionalDouble tolerance) {}
