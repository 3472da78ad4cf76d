package org.simt.scheduler.policy;

import java.util.Map;

/**
 * A replaceable scheduling decision. An instance lives as long as its GPU, and one thread at a time
 * calls it. See also {@link RestartListener}.
 */
public interface Policy {
  /**
   * Returns the counts that this instance has gathered since it was made, by name. What they grew
   * by in a launch, summed over the instances, reaches its profile. It is called around launches,
   * never in a cycle.
   */
  default Map<String, Long> counters() {
    return Map.of();
  }
}
