/**
 * Links parsed inputs into a module and loads it onto a device, as the driver does: gives its
 * variables and functions their addresses, writes the initial values, and finds kernels and
 * variables by the names that people use. Shared and local memory belong to a kernel, and are laid
 * out by the compiler.
 */
@NullMarked
package org.simt.source.link;

import org.jspecify.annotations.NullMarked;
