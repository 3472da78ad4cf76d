/**
 * How a launch's theoretical occupancy would change with its block size, registers or shared
 * memory, and which change would raise it.
 */
@NullMarked
package org.simt.bench.report.occupancy;

import org.jspecify.annotations.NullMarked;
