package org.simt.scheduler.occupancy;

import java.util.Arrays;
import java.util.List;

/**
 * A GPU's SMs as thread-block clusters find them. A cluster lies within one GPC, with each of its
 * blocks on an SM of its own. A GPC's SMs have consecutive numbers.
 */
public final class Gpcs {
  private final int[] gpcOfSm;
  private final int[] firstSms;
  private final int blocksPerSm;

  /**
   * Deals out SMs to GPCs.
   *
   * @param sizes the SMs of each GPC. The list is repeated or cut short to hold all the SMs
   * @param blocksPerSm the most blocks of clusters that an SM holds, whatever they need
   */
  public Gpcs(int smCount, List<Integer> sizes, int blocksPerSm) {
    SmResources.atLeast(1, sizes.size(), "the number of sizes");
    this.blocksPerSm = SmResources.atLeast(1, blocksPerSm, "blocksPerSm");
    gpcOfSm = new int[SmResources.atLeast(1, smCount, "smCount")];
    int[] firsts = new int[smCount + 1];
    int gpc = 0;
    for (; firsts[gpc] < smCount; gpc++) {
      int size = SmResources.atLeast(1, sizes.get(gpc % sizes.size()), "a GPC's size");
      firsts[gpc + 1] = firsts[gpc] + Math.min(size, smCount - firsts[gpc]);
      Arrays.fill(gpcOfSm, firsts[gpc], firsts[gpc + 1], gpc);
    }
    firstSms = Arrays.copyOf(firsts, gpc + 1);
  }

  /** Returns the number of GPCs, which are numbered from 0. */
  public int count() {
    return firstSms.length - 1;
  }

  /** Returns the number of SMs in all. */
  public int smCount() {
    return gpcOfSm.length;
  }

  /** Returns the GPC of an SM. */
  public int gpcOf(int sm) {
    return gpcOfSm[sm];
  }

  /** Returns the lowest of a GPC's SMs. */
  public int firstSm(int gpc) {
    return firstSms[gpc];
  }

  /** Returns how many SMs a GPC has. */
  public int size(int gpc) {
    return firstSms[gpc + 1] - firstSms[gpc];
  }

  /** Returns the size of the largest GPC, which no cluster can exceed. */
  public int largest() {
    int largest = 0;
    for (int gpc = 0; gpc < count(); gpc++) {
      largest = Math.max(largest, size(gpc));
    }
    return largest;
  }

  int blocksPerSm() {
    return blocksPerSm;
  }
}
