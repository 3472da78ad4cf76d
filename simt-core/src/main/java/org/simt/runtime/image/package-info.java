/**
 * The driver's CUDA arrays, textures and surfaces: their storage, CUDA's rules and the GPU's
 * limits. It uses the rest of the driver as a client does.
 */
@NullMarked
package org.simt.runtime.image;

import org.jspecify.annotations.NullMarked;
