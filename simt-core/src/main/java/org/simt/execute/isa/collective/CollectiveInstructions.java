package org.simt.execute.isa.collective;

import org.jspecify.annotations.Nullable;
import org.simt.execute.isa.Decoder;
import org.simt.execute.isa.Operation;

/** Decodes this package's instructions. */
public final class CollectiveInstructions {
  private CollectiveInstructions() {}

  /** The operation, or null if the instruction belongs to another family. */
  public static @Nullable Operation decode(Decoder decoder) {
    return switch (decoder.name()) {
      case "shfl" -> Shuffle.decode(decoder);
      case "vote" -> Vote.decode(decoder);
      case "match" -> Match.decode(decoder);
      case "redux" -> Reduce.decode(decoder);
      case "elect" -> Elect.decode(decoder);
      case "activemask" -> ActiveMask.decode(decoder);
      case "bar" -> decoder.take("warp") ? WarpBarrier.decode(decoder) : null;
      default -> null;
    };
  }
}
