package org.simt.execute.isa.memory;

/**
 * The 64 bits of an {@code mbarrier}, which PTX leaves opaque. Here they are the arrivals that the
 * phase still awaits, those that each phase expects, the outstanding transactions, and the parity
 * of the phase.
 */
final class MbarrierState {
  /** PTX's limit on each count. */
  static final int MAX_COUNT = (1 << 20) - 1;

  private static final int EXPECTED_SHIFT = 20;
  private static final int TRANSACTIONS_SHIFT = 40;
  private static final int TRANSACTIONS_MASK = (1 << 22) - 1;
  private static final int PARITY_SHIFT = 63;

  private MbarrierState() {}

  static long initial(int count) {
    return of(0, count, count, 0);
  }

  static int pending(long state) {
    return (int) state & MAX_COUNT;
  }

  static int parity(long state) {
    return (int) (state >>> PARITY_SHIFT);
  }

  /** What the present phase lacks, in a message's words. */
  static String describe(long state) {
    int unused = Integer.numberOfLeadingZeros(TRANSACTIONS_MASK);
    int bytes = (int) (state >>> TRANSACTIONS_SHIFT) << unused >> unused;
    String arrivals = "awaits " + pending(state) + (pending(state) == 1 ? " arrival" : " arrivals");
    if (bytes < 0) {
      return arrivals + " and has had " + -bytes + " bytes more than expect_tx announced";
    }
    return bytes == 0 ? arrivals : arrivals + " and " + bytes + " bytes of its expect_tx";
  }

  /** The state after some arrivals, of which {@code drops} will not come again. */
  static long advance(long state, int arrivals, int drops, int transactions) {
    int pending = pending(state) - arrivals;
    int expected = ((int) (state >>> EXPECTED_SHIFT) & MAX_COUNT) - drops;
    int outstanding = ((int) (state >>> TRANSACTIONS_SHIFT) + transactions) & TRANSACTIONS_MASK;
    return pending == 0 && outstanding == 0
        ? of(parity(state) ^ 1, expected, expected, 0)
        : of(parity(state), pending, expected, outstanding);
  }

  private static long of(int parity, int pending, int expected, int transactions) {
    return ((long) parity << PARITY_SHIFT)
        | ((long) transactions << TRANSACTIONS_SHIFT)
        | ((long) (expected & MAX_COUNT) << EXPECTED_SHIFT)
        | (pending & MAX_COUNT);
  }
}
