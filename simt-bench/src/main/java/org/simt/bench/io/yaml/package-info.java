/**
 * Reads YAML into values that know their file and line, so that every complaint about a workload,
 * GPU or sweep file names its place. It knows nothing of GPUs.
 */
@NullMarked
package org.simt.bench.io.yaml;

import org.jspecify.annotations.NullMarked;
