/**
 * What the tensor memory accelerator does: bulk and tensor copies, and the editing of tensor maps.
 * {@link org.simt.execute.isa.bulk.Boxes} and {@link org.simt.execute.isa.bulk.Pieces} say what a
 * copy moves, and the operations only read PTX's operands for them. Values move when a copy issues.
 */
@NullMarked
package org.simt.execute.isa.bulk;

import org.jspecify.annotations.NullMarked;
