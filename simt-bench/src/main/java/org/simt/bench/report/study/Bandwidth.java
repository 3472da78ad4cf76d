package org.simt.bench.report.study;

import static org.simt.config.parameter.MemoryParameters.CROSSBAR_REPLY_BYTES;
import static org.simt.config.parameter.MemoryParameters.DRAM_BUS_BITS;
import static org.simt.config.parameter.MemoryParameters.DRAM_CLOCK_MHZ;
import static org.simt.config.parameter.MemoryParameters.L2_CLOCK_MHZ;
import static org.simt.config.parameter.MemoryParameters.L2_SLICES;

/** The peak rates of a GPU's memory system, in bytes an SM cycle. */
public final class Bandwidth {
  private Bandwidth() {}

  /** Of all DRAM channels. A bus moves data twice a clock. */
  public static double dram(Study study) {
    double busBytes = study.gpu().number(DRAM_BUS_BITS.key()) / Byte.SIZE;
    return 2 * busBytes * clocksPerCycle(study, DRAM_CLOCK_MHZ.key());
  }

  /** From L2 to the SMs. */
  public static double l2Read(Study study) {
    return study.gpu().number(CROSSBAR_REPLY_BYTES.key()) * sliceClocksPerCycle(study);
  }

  /** From the SMs to L2. A slice takes one sector a clock. */
  public static double l2Write(Study study) {
    return Study.SECTOR_BYTES * sliceClocksPerCycle(study);
  }

  private static double sliceClocksPerCycle(Study study) {
    return study.gpu().number(L2_SLICES.key()) * clocksPerCycle(study, L2_CLOCK_MHZ.key());
  }

  private static double clocksPerCycle(Study study, String clock) {
    return 1e6 * study.gpu().number(clock) / study.cyclesPerSecond();
  }
}
