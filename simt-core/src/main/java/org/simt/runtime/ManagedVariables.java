package org.simt.runtime;

import org.jspecify.annotations.Nullable;

/**
 * The {@code __managed__} variables of one image, which all the GPUs that load it share. The load
 * that allocates one gives it its initial value, and no module frees it.
 */
public interface ManagedVariables {
  /** Returns the memory that an earlier load allocated for a variable, or null. */
  @Nullable Region find(String name);

  /** Returns unified memory that reads as zero. */
  Region allocate(String name, long sizeBytes);
}
