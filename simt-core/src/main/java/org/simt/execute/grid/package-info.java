/** One launch as both engines see it: what was asked for, its progress, and what it counted. */
@NullMarked
package org.simt.execute.grid;

import org.jspecify.annotations.NullMarked;
