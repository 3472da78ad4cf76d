package org.simt.bench.report.study;

import static org.simt.config.parameter.SmParameters.FP16_LANES;
import static org.simt.config.parameter.SmParameters.FP32_LANES;
import static org.simt.config.parameter.SmParameters.FP64_INTERVAL;
import static org.simt.config.parameter.SmParameters.TENSOR_FP64_INTERVAL;
import static org.simt.config.parameter.SmParameters.TENSOR_INTERVAL;

import org.simt.config.GpuConfig;

/** A kind of arithmetic with a peak rate of its own. A multiply-add is two operations. */
public enum Precision {
  FP16("FP16"),
  FP32("FP32"),
  FP64("FP64"),
  TENSOR_8("Tensor, 8-bit"),
  TENSOR_16("Tensor, 16-bit"),
  TENSOR_TF32("Tensor, TF32"),
  TENSOR_FP64("Tensor, FP64");

  /** A pass of the tensor core is an m16n8k8 of 16-bit inputs, or an m8n8k4 of doubles. */
  private static final double PASS_OPERATIONS = 2 * 16 * 8 * 8;

  private static final double FP64_PASS_OPERATIONS = 2 * 8 * 8 * 4;

  private final String label;

  Precision(String label) {
    this.label = label;
  }

  /** Its name in a report. */
  public String label() {
    return label;
  }

  boolean usesTensorCores() {
    return compareTo(TENSOR_8) >= 0;
  }

  /** The operations that a launch's whole GPU can do in a cycle. */
  public double peakPerCycle(Study study) {
    GpuConfig gpu = study.gpu();
    double tensor = PASS_OPERATIONS / gpu.number(TENSOR_INTERVAL.key());
    double eachSubCore =
        switch (this) {
          case FP16 -> 4 * gpu.number(FP16_LANES.key());
          case FP32 -> 2 * gpu.number(FP32_LANES.key());
          case FP64 -> 2 * LineCounts.LANES / gpu.number(FP64_INTERVAL.key());
          case TENSOR_8 -> 2 * tensor;
          case TENSOR_16 -> tensor;
          case TENSOR_TF32 -> tensor / 2;
          case TENSOR_FP64 -> FP64_PASS_OPERATIONS / gpu.number(TENSOR_FP64_INTERVAL.key());
        };
    return eachSubCore * study.subCores();
  }
}
