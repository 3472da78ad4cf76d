package org.simt.execute.isa.tensor;

import org.jspecify.annotations.Nullable;
import org.simt.execute.isa.Decoder;
import org.simt.execute.isa.Operation;

/** Decodes this package's instructions. */
public final class TensorInstructions {
  private TensorInstructions() {}

  /** The operation, or null if the instruction belongs to another family. */
  public static @Nullable Operation decode(Decoder decoder) {
    return switch (decoder.name()) {
      case "mma" -> Products.mma(warpWide(decoder));
      case "wmma" ->
          decoder.take("mma")
              ? Products.wmma(warpWide(decoder))
              : FragmentTransfer.decode(warpWide(decoder));
      case "ldmatrix", "stmatrix" -> MatrixTransfer.decode(warpWide(decoder));
      case "movmatrix" -> MatrixTranspose.decode(warpWide(decoder));
      default -> null;
    };
  }

  private static Decoder warpWide(Decoder decoder) {
    decoder.require("sync");
    decoder.take("aligned"); // implied before PTX 6.3
    return decoder;
  }
}
