/**
 * What each instruction computes, with no notion of time. A {@link org.simt.execute.isa.Form} is
 * decoded once into an {@link org.simt.execute.isa.Operation}; the families are the packages below
 * this one.
 */
@NullMarked
package org.simt.execute.isa;

import org.jspecify.annotations.NullMarked;
