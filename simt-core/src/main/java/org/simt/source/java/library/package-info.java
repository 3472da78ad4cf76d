/**
 * What a Java kernel runs in place of the static methods of {@code Math}, {@code Integer} and their
 * kin. A public method here stands for the JDK's of the same name and type. Where there is none,
 * the JDK's own bytecode is compiled.
 *
 * <p>This code is itself compiled to PTX. So it prefers selections to branches, and its small
 * arrays cost nothing, as they stay in registers.
 */
@NullMarked
package org.simt.source.java.library;

import org.jspecify.annotations.NullMarked;
