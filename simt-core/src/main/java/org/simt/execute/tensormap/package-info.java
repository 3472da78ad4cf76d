/**
 * Tensor maps: the 128 bytes that tell the tensor memory accelerator where a tensor lies and which
 * box of it a copy moves. The layout is the H100's own. It knows nothing of instructions or memory.
 */
@NullMarked
package org.simt.execute.tensormap;

import org.jspecify.annotations.NullMarked;
