package org.simt.bench.report.study;

import static org.simt.config.parameter.MemoryParameters.LSU_INTERVAL_CYCLES;
import static org.simt.config.parameter.MemoryParameters.TEXTURE_REQUEST_CYCLES;
import static org.simt.config.parameter.SmParameters.FP16_LANES;
import static org.simt.config.parameter.SmParameters.FP32_LANES;
import static org.simt.config.parameter.SmParameters.FP64_INTERVAL;
import static org.simt.config.parameter.SmParameters.INTEGER_LANES;
import static org.simt.config.parameter.SmParameters.SPECIAL_LANES;

import java.util.EnumSet;
import java.util.Set;
import org.simt.config.GpuConfig;
import org.simt.profile.counter.Counter;

/** A part of the GPU that has a peak rate. */
public enum Unit {
  ISSUE("instruction issue", Counter.WARP_INSTRUCTIONS),
  ALU("the integer pipe", Counter.PIPE_ALU),
  FMA("the FP32 pipe", Counter.PIPE_FMA),
  FP16("the FP16 pipe", Counter.PIPE_FP16),
  FP64("the FP64 pipe", Counter.PIPE_FP64),
  SPECIAL("the special-function units", Counter.PIPE_XU),
  TENSOR("the tensor cores", Counter.PIPE_TENSOR),
  TEXTURE("the texture pipe", Counter.TEXTURE_WAVEFRONTS),
  L1("L1 and shared memory", Counter.L1_WAVEFRONTS),
  L2("L2 bandwidth", Counter.L1_SECTOR_MISSES),
  DRAM("DRAM bandwidth", Counter.L1_SECTOR_MISSES);

  private final String phrase;
  private final Counter demand;

  Unit(String phrase, Counter demand) {
    this.phrase = phrase;
    this.demand = demand;
  }

  /** The schedulers and the arithmetic pipes. */
  public static Set<Unit> compute() {
    return EnumSet.range(ISSUE, TENSOR);
  }

  /** Its name within a sentence. */
  public String phrase() {
    return phrase;
  }

  /** Its name in a table. */
  public String label() {
    String name = phrase.replaceFirst("^the ", "");
    return Character.toUpperCase(name.charAt(0)) + name.substring(1);
  }

  /** How much work some lines of code gave it. Bulk copies go to L2 without missing in L1. */
  public long demand(LineCounts lines) {
    long bulkBytes =
        lines.count(
            Counter.BULK_LOAD_BYTES, Counter.BULK_STORE_BYTES, Counter.BULK_REDUCTION_BYTES);
    return lines.count(demand) + (this == L2 || this == DRAM ? bulkBytes / Study.SECTOR_BYTES : 0);
  }

  /** The fewest cycles in which all the GPU's units of this kind could do a launch's work. */
  double busyCycles(Study study) {
    GpuConfig gpu = study.gpu();
    double work = (double) study.total().count(demand);
    double eachSubCore = work / study.subCores();
    return switch (this) {
      case ISSUE -> eachSubCore;
      case ALU -> eachSubCore * LineCounts.LANES / gpu.number(INTEGER_LANES.key());
      case FMA -> eachSubCore * LineCounts.LANES / gpu.number(FP32_LANES.key());
      case FP16 -> eachSubCore * LineCounts.LANES / gpu.number(FP16_LANES.key());
      case FP64 -> eachSubCore * gpu.number(FP64_INTERVAL.key());
      case SPECIAL -> eachSubCore * LineCounts.LANES / gpu.number(SPECIAL_LANES.key());
      case TENSOR -> (double) study.total().count(Counter.TENSOR_CYCLES) / study.subCores();
      case TEXTURE -> work / gpu.smCount() * gpu.number(TEXTURE_REQUEST_CYCLES.key());
      case L1 -> Math.max(work / gpu.smCount(), loadStoreCycles(study));
      case L2 ->
          Math.max(
              bytes(study, Counter.L2_READ_SECTORS) / Bandwidth.l2Read(study),
              bytes(study, Counter.L2_WRITE_SECTORS) / Bandwidth.l2Write(study));
      case DRAM -> (double) study.dramBytes() / Bandwidth.dram(study);
    };
  }

  private static double loadStoreCycles(Study study) {
    double instructions = (double) study.total().count(Counter.PIPE_LSU);
    return instructions / study.subCores() * study.gpu().number(LSU_INTERVAL_CYCLES.key());
  }

  private static double bytes(Study study, Counter sectors) {
    return (double) study.total().count(sectors) * Study.SECTOR_BYTES;
  }
}
