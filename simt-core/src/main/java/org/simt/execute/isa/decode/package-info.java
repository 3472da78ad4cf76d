/** The one place that knows every instruction family. */
@NullMarked
package org.simt.execute.isa.decode;

import org.jspecify.annotations.NullMarked;
