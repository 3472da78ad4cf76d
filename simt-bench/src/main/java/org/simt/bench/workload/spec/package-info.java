/**
 * What a workload file says, checked and with every place kept, and the readers that make it from a
 * file or from options. Nothing here touches a GPU.
 */
@NullMarked
package org.simt.bench.workload.spec;

import org.jspecify.annotations.NullMarked;
