/** Tells the user what a file is when it is not the text that was wanted. */
@NullMarked
package org.simt.diagnostic.binary;

import org.jspecify.annotations.NullMarked;
