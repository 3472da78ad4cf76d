package org.simt.execute.isa.memory;

import org.jspecify.annotations.Nullable;
import org.simt.execute.isa.Decoder;
import org.simt.execute.warp.MemoryAccess.Caching;
import org.simt.execute.warp.Space;

/** Reads the modifiers that many memory instructions share. */
public final class Qualifiers {
  private Qualifiers() {}

  /** Takes the state space; null stands for generic addresses. */
  public static @Nullable Space space(Decoder decoder) {
    String name =
        decoder.takeAny(
            "global",
            "shared",
            "shared::cta",
            "shared::cluster",
            "local",
            "const",
            "param",
            "param::entry");
    if (name == null) {
      return null;
    }
    return switch (name) {
      case "global" -> Space.GLOBAL;
      case "local" -> Space.LOCAL;
      case "const" -> Space.CONSTANT;
      case "param", "param::entry" -> Space.PARAMETER;
      default -> Space.SHARED;
    };
  }

  static int vectorLength(Decoder decoder) {
    String vector = decoder.takeAny("v2", "v4", "v8");
    return vector == null ? 1 : vector.charAt(1) - '0';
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
