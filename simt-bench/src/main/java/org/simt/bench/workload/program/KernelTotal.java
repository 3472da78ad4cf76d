package org.simt.bench.workload.program;

import org.simt.profile.Profile;

/**
 * The chosen launches of one kernel, added up.
 *
 * @param name in full, with its template arguments and parameters
 */
public record KernelTotal(String name, long launches, Profile profile) {
  KernelTotal plus(Profile next) {
    return new KernelTotal(name, launches + 1, profile.plus(next));
  }
}
