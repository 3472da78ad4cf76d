package org.simt.bench.workload.spec;

import org.simt.bench.io.yaml.Place;

/** A named view of a buffer, which a launch passes by that name. */
public sealed interface ViewSpec permits TensorMapSpec {
  /** A name that no buffer and no other view has. */
  String name();

  /** The buffer that it is a view of. */
  String buffer();

  /** Where it is written. */
  Place place();
}
