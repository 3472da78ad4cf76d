package org.simt.bench.report.study;

import static org.simt.config.parameter.DeviceParameters.SM_CLOCK_MHZ;
import static org.simt.config.parameter.MemoryParameters.CROSSBAR_REPLY_BYTES;
import static org.simt.config.parameter.MemoryParameters.DRAM_BUS_BITS;
import static org.simt.config.parameter.MemoryParameters.DRAM_CLOCK_MHZ;
import static org.simt.config.parameter.MemoryParameters.L2_CLOCK_MHZ;
import static org.simt.config.parameter.MemoryParameters.L2_SLICES;

import org.simt.config.GpuConfig;

/** The peak rates of a GPU's memory system, in bytes an SM cycle. */
public final class Bandwidth {
  private Bandwidth() {}

  /** The SM cycles of a second. */
  public static double cyclesPerSecond(GpuConfig gpu) {
    return 1e6 * gpu.number(SM_CLOCK_MHZ.key());
  }

  /** Of all DRAM channels. A bus moves data twice a clock. */
  public static double dram(GpuConfig gpu) {
    double busBytes = gpu.number(DRAM_BUS_BITS.key()) / Byte.SIZE;
    return 2 * busBytes * clocksPerCycle(gpu, DRAM_CLOCK_MHZ.key());
  }

  /** From L2 to the SMs. */
  public static double l2Read(GpuConfig gpu) {
    return gpu.number(CROSSBAR_REPLY_BYTES.key()) * sliceClocksPerCycle(gpu);
  }

  /** From the SMs to L2. A slice takes one sector a clock. */
  public static double l2Write(GpuConfig gpu) {
    return Study.SECTOR_BYTES * sliceClocksPerCycle(gpu);
  }

  private static double sliceClocksPerCycle(GpuConfig gpu) {
    return gpu.number(L2_SLICES.key()) * clocksPerCycle(gpu, L2_CLOCK_MHZ.key());
  }

  private static double clocksPerCycle(GpuConfig gpu, String clock) {
    return gpu.number(clock) / gpu.number(SM_CLOCK_MHZ.key());
  }
}
