package org.simt.source.ptx;

/** Who sees a variable or a function when several PTX inputs are linked. */
public enum Linkage {
  /** Only its own input. */
  LOCAL,
  /** It is defined elsewhere; or, in shared memory, sized by the launch. */
  EXTERN,
  /** Every input, unless another defines the name more strongly. The first of several counts. */
  WEAK,
  /** Every input, unless another defines the name as visible. The largest of several counts. */
  COMMON,
  /** Every input. Only one may define it. */
  VISIBLE
}
