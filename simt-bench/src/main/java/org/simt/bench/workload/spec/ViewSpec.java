package org.simt.bench.workload.spec;

import org.simt.bench.io.yaml.Place;

/** A named view of a buffer, which a launch passes by that name. */
public sealed interface ViewSpec permits TensorMapSpec, ViewSpec.OfTexels {
  /** A texture or a surface. */
  sealed interface OfTexels extends ViewSpec permits TextureSpec, SurfaceSpec {
    /** The largest {@link #handle}. */
    int MOST_HANDLES = 1_000_000;

    /** The handle that it must have, as in a captured launch; zero for any. */
    int handle();

    /** What it takes its buffer for. */
    TexelsSpec texels();

    @Override
    default String buffer() {
      return texels().part().buffer();
    }
  }

  /** A name that no buffer and no other view has. */
  String name();

  /** The buffer that it is a view of. */
  String buffer();

  /** Where it is written. */
  Place place();
}
