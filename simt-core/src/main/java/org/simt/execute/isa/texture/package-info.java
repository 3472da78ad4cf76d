/**
 * The instructions on textures and surfaces. They find an object by its handle, and leave the
 * arithmetic of sampling to {@link org.simt.execute.texture.TextureUnit}.
 */
@NullMarked
package org.simt.execute.isa.texture;

import org.jspecify.annotations.NullMarked;
