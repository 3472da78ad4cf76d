/**
 * Says what limits a kernel and what to try, one rule a file. A rule reads counters alone, never a
 * kernel's name, and estimates the time that its remedy would save; that ranks them.
 */
@NullMarked
package org.simt.bench.report.diagnosis;

import org.jspecify.annotations.NullMarked;
