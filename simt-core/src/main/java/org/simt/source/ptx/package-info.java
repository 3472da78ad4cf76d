/**
 * PTX text to a syntax tree with positions.
 *
 * <p>{@link org.simt.source.ptx.PtxParser} is the way in and {@link org.simt.source.ptx.PtxModule}
 * the root of the tree. The package knows the grammar and nothing of what an opcode means: names
 * are not resolved and opcodes are not checked, so a kernel that cannot run does not keep the rest
 * of its module from loading.
 */
@NullMarked
package org.simt.source.ptx;

import org.jspecify.annotations.NullMarked;
