package org.simt.bench.exec.code;

/**
 * What a kernel needs of an SM.
 *
 * @param registers a thread's
 * @param sharedBytes a block's static shared memory
 * @param stackBytes a thread's local memory
 */
public record Resources(int registers, int sharedBytes, int stackBytes) {}
