package org.simt.source.java.library;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a method that a kernel runs as one instruction, whatever its body says.
 *
 * <p>An opcode alone takes the result and then the arguments as its operands. A longer template
 * places them itself: {@code #0} is the result and {@code #1} the first argument. A boolean is a
 * predicate. If the first two arguments are an array and an index, they are one operand, {@code
 * [#1]}, and {@code .space} becomes the array's state space.
 */
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.METHOD)
public @interface Ptx {
  String value();

  /** Whether it depends on more than its arguments, or has an effect, and so keeps its place. */
  boolean ordered() default false;
}
