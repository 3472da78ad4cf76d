/**
 * Textures and surfaces: where their texels lie in device memory, the handles by which kernels name
 * them, and the arithmetic of the texture unit. It knows no instruction and no warp.
 */
@NullMarked
package org.simt.execute.texture;

import org.jspecify.annotations.NullMarked;
