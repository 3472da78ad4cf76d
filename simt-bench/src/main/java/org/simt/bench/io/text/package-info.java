/** Text for people: tables, bars and numbers, the same in every locale. */
@NullMarked
package org.simt.bench.io.text;

import org.jspecify.annotations.NullMarked;
