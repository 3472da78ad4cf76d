package org.simt.execute.isa.memory;

import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.simt.execute.isa.Decoder;
import org.simt.execute.isa.PtxType;
import org.simt.execute.warp.Caching;
import org.simt.execute.warp.Space;
import org.simt.memory.policy.CacheHint;

/**
 * Reads the modifiers that many memory instructions share. What each means to the caches is what
 * {@code reference/probes/hints.txt} shows.
 */
public final class Qualifiers {
  private static final Map<String, CacheHint> L1_HINTS =
      Map.of(
          "cs", CacheHint.EVICT_FIRST,
          "lu", CacheHint.NO_ALLOCATE,
          "L1::evict_normal", CacheHint.NORMAL,
          "L1::evict_unchanged", CacheHint.EVICT_UNCHANGED,
          "L1::evict_first", CacheHint.EVICT_FIRST,
          "L1::evict_last", CacheHint.EVICT_LAST,
          "L1::no_allocate", CacheHint.NO_ALLOCATE);

  private static final Map<String, CacheHint> L2_HINTS =
      Map.of(
          "L2::evict_normal", CacheHint.EVICT_NORMAL,
          "L2::evict_first", CacheHint.EVICT_FIRST,
          "L2::evict_last", CacheHint.EVICT_LAST);

  private static final Map<String, Integer> FETCH_BYTES =
      Map.of("L2::64B", 64, "L2::128B", 128, "L2::256B", 256);

  private Qualifiers() {}

  static int vectorLength(Decoder decoder) {
    int length = decoder.form().vectorLength();
    return length > 1 && decoder.take("v" + length) ? length : 1;
  }

  /** How many operands the hints add: a cache policy, or none. */
  public static int policyOperands(Decoder decoder) {
    return decoder.form().has("L2::cache_hint") ? 1 : 0;
  }

  /** Takes the cache operator and the hints of a load or a store. */
  static Caching ofTransfer(Decoder decoder, @Nullable Space space, Ordering ordering) {
    boolean readOnly = decoder.take("nc");
    String operator = decoder.takeAny("ca", "cg", "cv", "wb", "wt");
    boolean bypasses = "cv".equals(operator) || ("cg".equals(operator) && !readOnly);
    CacheHint l1 = take(decoder, L1_HINTS, CacheHint.NORMAL);
    // ptxas drops the cache operator of a local access.
    return space == Space.LOCAL
        ? withL2Hints(decoder, ordering.reachesOtherSms(), CacheHint.NORMAL)
        : withL2Hints(decoder, ordering.reachesOtherSms() || bypasses, l1);
  }

  /** Takes the hints for L2. What L1 is told not to keep, L2 too evicts first. */
  public static Caching withL2Hints(Decoder decoder, boolean bypassesL1, CacheHint l1) {
    boolean streams = l1 == CacheHint.EVICT_FIRST || l1 == CacheHint.NO_ALLOCATE;
    Caching caching =
        new Caching(
            bypassesL1,
            l1,
            take(decoder, L2_HINTS, streams ? CacheHint.EVICT_FIRST : CacheHint.NORMAL),
            take(decoder, FETCH_BYTES, 0),
            decoder.take("L2::cache_hint")
                ? decoder.wide(Math.max(decoder.operandCount() - 1, 0), PtxType.B64)
                : Caching.NO_POLICY);
    // MemoryAccess stores its caching only when that is another object.
    return caching.equals(Caching.NORMAL) ? Caching.NORMAL : caching;
  }

  private static <T> T take(Decoder decoder, Map<String, T> meanings, T absent) {
    String modifier = decoder.takeAny(meanings.keySet().toArray(String[]::new));
    return modifier == null ? absent : meanings.getOrDefault(modifier, absent);
  }
}
