/**
 * Time inside a streaming multiprocessor: issue, scoreboard, pipes and instruction fetch. What an
 * instruction computes is the interpreter's business.
 */
@NullMarked
package org.simt.timing.sm;

import org.jspecify.annotations.NullMarked;
