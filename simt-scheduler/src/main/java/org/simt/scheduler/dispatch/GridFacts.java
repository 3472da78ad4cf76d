package org.simt.scheduler.dispatch;

import java.util.List;
import java.util.function.LongUnaryOperator;
import org.simt.scheduler.block.GridView;
import org.simt.scheduler.occupancy.Occupancy;

/**
 * What is known of a grid when it is queued. {@link GridView} says what most parts mean.
 *
 * @param blockAfter the linear index of the block that starts after so many others
 */
public record GridFacts(
    long id,
    int slot,
    String kernelName,
    String label,
    String stream,
    List<Integer> gridSize,
    List<Integer> blockSize,
    List<Integer> clusterSize,
    LongUnaryOperator blockAfter,
    Occupancy occupancy) {}
