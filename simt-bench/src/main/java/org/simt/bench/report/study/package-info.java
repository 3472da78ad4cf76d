/**
 * What follows from a profile and its GPU: how busy each unit was, the arithmetic that was done,
 * and the counts of each line. Reports and their diagnosis read a launch through it.
 */
@NullMarked
package org.simt.bench.report.study;

import org.jspecify.annotations.NullMarked;
