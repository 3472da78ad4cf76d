/**
 * Runs GPU kernels on a simulated GPU. Start at {@link org.simt.Gpu}.
 *
 * <p>This package is the API alone. It turns Java arrays and arguments into addresses and bytes,
 * and hands those to the driver.
 */
@NullMarked
package org.simt;

import org.jspecify.annotations.NullMarked;
