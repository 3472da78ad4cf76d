package org.simt.bench.report.watch;

import static org.simt.bench.io.text.Numbers.count;

import java.util.List;
import java.util.Optional;

/**
 * The states of an SM's warps over a whole launch.
 *
 * @param startCycle when the SM got its first block
 * @param endCycle when its last warp left
 * @param spans those of one slot are in order, and do not overlap
 * @param stays which warp came to which slot, for as long as that slot's spans are exact
 * @param exactUntil the cycle after which a span may be coarse
 * @param coarseCycles the stretch for whose commonest state a coarse span stands
 */
public record StateHistory(
    int sm,
    long startCycle,
    long endCycle,
    List<Span> spans,
    List<Stay> stays,
    long exactUntil,
    long coarseCycles) {

  /** A warp's arrival in a slot. */
  public record Stay(int slot, WarpId warp, long start) {}

  /** A sentence on the detail that was given up, if any was. */
  public Optional<String> leftOut() {
    return exactUntil >= endCycle
        ? Optional.empty()
        : Optional.of(
            "Warp states are exact for the first %s of %s; then each stretch of %s shows its commonest state."
                .formatted(
                    count(exactUntil - startCycle),
                    count(endCycle - startCycle, "cycle"),
                    count(coarseCycles, "cycle")));
  }
}
