/**
 * Turns Java values into the parameter bytes that the driver takes: numbers, arrays and structs.
 * The driver itself does not use it, and neither does a client that already has the bytes.
 */
@NullMarked
package org.simt.runtime.argument;

import org.jspecify.annotations.NullMarked;
