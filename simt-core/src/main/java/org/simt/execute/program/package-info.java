/**
 * A compiled kernel: its instructions in order, what each costs, and the interpreter that both
 * engines use to run them.
 */
@NullMarked
package org.simt.execute.program;

import org.jspecify.annotations.NullMarked;
