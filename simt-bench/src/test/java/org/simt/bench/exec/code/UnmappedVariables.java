package org.simt.bench.exec.code;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.simt.runtime.Context;
import org.simt.runtime.ManagedVariables;
import org.simt.runtime.Placement;
import org.simt.runtime.Region;

/** Managed variables with no program to share them. */
public record UnmappedVariables(Context gpu, Map<String, Region> byName)
    implements ManagedVariables {
  public UnmappedVariables(Context gpu) {
    this(gpu, new HashMap<>());
  }

  @Override
  public @Nullable Region find(String name) {
    return byName.get(name);
  }

  @Override
  public Region allocate(String name, long sizeBytes) {
    return byName.computeIfAbsent(name, absent -> gpu.allocate(Placement.UNIFIED, sizeBytes));
  }
}
