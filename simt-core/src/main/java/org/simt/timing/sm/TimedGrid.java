package org.simt.timing.sm;

import org.simt.execute.grid.RunningGrid;

/**
 * A running grid with what the SMs need to time it.
 *
 * @param tag a small number, unique among the grids that are running, that its requests carry
 * @param carveOutBytes what an SM takes from L1 for this grid's shared memory
 */
public record TimedGrid(RunningGrid running, StepTable steps, int tag, int carveOutBytes) {}
