/** From an instruction's text to its form, and from that to its operation. */
@NullMarked
package org.simt.execute.isa.decode;

import org.jspecify.annotations.NullMarked;
