/** The raw counts of a launch, by instruction and by SM. Ratios are derived elsewhere. */
@NullMarked
package org.simt.profile.counter;

import org.jspecify.annotations.NullMarked;
