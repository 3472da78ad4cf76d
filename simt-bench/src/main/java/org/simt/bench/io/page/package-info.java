/**
 * Fills the templates of pages and plots. Every value is escaped unless a template says otherwise,
 * and a page carries its styles, scripts and data in one file.
 */
@NullMarked
package org.simt.bench.io.page;

import org.jspecify.annotations.NullMarked;
