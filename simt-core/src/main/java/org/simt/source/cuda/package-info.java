/**
 * CUDA C++ to PTX, by running a compiler that the user has installed. It is the only package that
 * starts a process.
 */
@NullMarked
package org.simt.source.cuda;

import org.jspecify.annotations.NullMarked;
