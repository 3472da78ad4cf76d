package org.simt.execute.isa;

import org.jspecify.annotations.Nullable;
import org.simt.execute.warp.Warpgroup;
import org.simt.profile.counter.Flops;
import org.simt.profile.counter.Precision;

/** Counts the sums and products of floats that a form does, and those of tensor cores. */
public final class FlopCount {
  private FlopCount() {}

  /** Null if it does none, or multiplies matrices of fewer than 8 bits. */
  public static @Nullable Flops of(Form form) {
    return switch (form.opcode()) {
      case ADD, SUB, MUL -> scalar(form.type(), 1);
      case FMA, MAD -> scalar(form.type(), 2);
      case MMA, WMMA_MMA -> matrix(form, 1);
      case WGMMA_MMA_ASYNC -> matrix(form, Warpgroup.WARPS);
      default -> null;
    };
  }

  private static @Nullable Flops scalar(PtxType type, int operations) {
    return switch (type) {
      case F16, BF16 -> new Flops(Precision.FP16, operations);
      case F16X2, BF16X2 -> new Flops(Precision.FP16, 2 * operations);
      case F32 -> new Flops(Precision.FP32, operations);
      case F64 -> new Flops(Precision.FP64, operations);
      default -> null;
    };
  }

  private static @Nullable Flops matrix(Form form, int warps) {
    // What a sparse A lacks is not multiplied, so the dense peak is its roof too.
    int operations = (form.isSparse() ? 1 : 2) * form.shape().products() / warps;
    boolean narrow = form.type() != PtxType.F32;
    return switch (form.factorType().bits()) {
      case Byte.SIZE ->
          new Flops(narrow ? Precision.TENSOR_8_NARROW : Precision.TENSOR_8, operations);
      case Short.SIZE ->
          new Flops(narrow ? Precision.TENSOR_16_NARROW : Precision.TENSOR_16, operations);
      case Integer.SIZE -> new Flops(Precision.TENSOR_TF32, operations);
      case Long.SIZE -> new Flops(Precision.TENSOR_FP64, operations);
      default -> null;
    };
  }
}
