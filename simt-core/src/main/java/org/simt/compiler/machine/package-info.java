/**
 * The passes that choose machine instructions: they fuse nodes, move them to other pipes, and add
 * the work that only the machine does.
 */
@NullMarked
package org.simt.compiler.machine;

import org.jspecify.annotations.NullMarked;
