package org.simt.profile.counter;

/**
 * The arithmetic that one execution of an instruction does, as a roofline counts it.
 *
 * @param operations for each lane, or for the whole warp on tensor cores; a multiply-add is two
 */
public record Flops(Precision precision, int operations) {}
