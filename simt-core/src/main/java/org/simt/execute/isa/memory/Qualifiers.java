package org.simt.execute.isa.memory;

import org.simt.execute.isa.Decoder;
import org.simt.execute.warp.MemoryAccess.Caching;

/** Reads the modifiers that many memory instructions share. */
final class Qualifiers {
  private Qualifiers() {}

  static int vectorLength(Decoder decoder) {
    int length = decoder.form().vectorLength();
    return length > 1 && decoder.take("v" + length) ? length : 1;
  }

  /** Takes the cache operator and the hints for L1. */
  static Caching caching(Decoder decoder, Ordering ordering) {
    decoder.take("nc");
    String operator = decoder.takeAny("ca", "cg", "cs", "lu", "cv", "wb", "wt");
    String eviction =
        decoder.takeAny(
            "L1::evict_normal",
            "L1::evict_unchanged",
            "L1::evict_first",
            "L1::evict_last",
            "L1::no_allocate");
    if (ordering.reachesOtherSms() || "cg".equals(operator) || "cv".equals(operator)) {
      return Caching.BYPASS_L1;
    }
    boolean streams =
        "cs".equals(operator)
            || "lu".equals(operator)
            || "L1::evict_first".equals(eviction)
            || "L1::no_allocate".equals(eviction);
    return streams ? Caching.STREAMING : Caching.ALL_LEVELS;
  }

  /** Takes the hints for L2, and returns how many operands they add: a cache policy, or none. */
  static int l2Hints(Decoder decoder) {
    decoder.takeAny("L2::64B", "L2::128B", "L2::256B");
    decoder.takeAny("L2::evict_normal", "L2::evict_first", "L2::evict_last");
    return decoder.take("L2::cache_hint") ? 1 : 0;
  }
}
