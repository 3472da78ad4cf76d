/**
 * The parameters of a simulated GPU: the tables that declare them, the presets that give them
 * values, and typed access for the units that are built from them.
 *
 * <p>A new parameter is one line in a table and one line in {@code h100.properties}. The other
 * presets override only what differs.
 */
@NullMarked
package org.simt.config.parameter;

import org.jspecify.annotations.NullMarked;
