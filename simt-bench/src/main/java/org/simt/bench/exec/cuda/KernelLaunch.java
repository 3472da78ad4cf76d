package org.simt.bench.exec.cuda;

import org.simt.runtime.Context;
import org.simt.runtime.Driver;
import org.simt.runtime.launch.LaunchOptions;
import org.simt.runtime.launch.LaunchShape;

/**
 * A launch that a program asks for.
 *
 * @param number counts from 1, over all the processes of a run
 * @param parameters the bytes of its arguments, as the kernel's layout has them
 */
public record KernelLaunch(
    long number,
    Context gpu,
    Driver driver,
    LaunchShape shape,
    LaunchOptions options,
    byte[] parameters) {}
