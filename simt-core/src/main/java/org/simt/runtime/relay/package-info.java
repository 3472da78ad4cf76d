/** Passes the engine's events on to users' observers, in the exported form. */
@NullMarked
package org.simt.runtime.relay;

import org.jspecify.annotations.NullMarked;
