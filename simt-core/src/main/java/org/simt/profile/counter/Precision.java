package org.simt.profile.counter;

/** A kind of arithmetic with a peak rate of its own. */
public enum Precision {
  FP16("FP16"),
  FP32("FP32"),
  FP64("FP64"),
  TENSOR_8("Tensor, 8-bit with FP32 sums"),
  TENSOR_8_NARROW("Tensor, 8-bit"),
  TENSOR_16("Tensor, 16-bit"),
  TENSOR_16_NARROW("Tensor, FP16 sums"),
  TENSOR_TF32("Tensor, TF32"),
  TENSOR_FP64("Tensor, FP64");

  private final String label;

  Precision(String label) {
    this.label = label;
  }

  /** Its name in a report. */
  public String label() {
    return label;
  }

  public boolean usesTensorCores() {
    return compareTo(TENSOR_8) >= 0;
  }
}
