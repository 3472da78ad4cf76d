/**
 * The report page, one file a section. A section turns a launch into the text of its template and
 * the data of its script, within the launch's share of a fixed budget.
 */
@NullMarked
package org.simt.bench.report.section;

import org.jspecify.annotations.NullMarked;
