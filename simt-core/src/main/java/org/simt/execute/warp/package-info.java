/**
 * The state of running threads: registers, paths and their masks, calls, blocks and barriers. It
 * knows neither what an instruction is nor how long one takes.
 */
@NullMarked
package org.simt.execute.warp;

import org.jspecify.annotations.NullMarked;
