/**
 * Files as the command touches them: outputs that appear whole or not at all, inputs that stay as
 * they were first read, and failures in plain words.
 */
@NullMarked
package org.simt.bench.io;

import org.jspecify.annotations.NullMarked;
