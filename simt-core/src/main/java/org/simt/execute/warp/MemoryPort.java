package org.simt.execute.warp;

/** The values of memory, and the device runtime, as the warps of one SM see them. */
public interface MemoryPort {}
