/**
 * What there is to launch, and how: modules and their compiled kernels, the shape and the options
 * of a launch, and a grid with its checker, its observers and its measurements. It knows nothing of
 * engines or of the host's time.
 */
@NullMarked
package org.simt.runtime.launch;

import org.jspecify.annotations.NullMarked;
