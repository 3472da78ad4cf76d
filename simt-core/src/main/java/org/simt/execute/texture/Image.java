package org.simt.execute.texture;

/**
 * Texels in device memory: all that a surface is, and what a texture samples.
 *
 * @param name what messages call it
 * @param address where the layout's offsets count from
 */
public record Image(String name, long address, TexelFormat format, TexelLayout layout) {}
