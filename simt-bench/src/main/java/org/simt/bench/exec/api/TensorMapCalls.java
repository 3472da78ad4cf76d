package org.simt.bench.exec.api;

import java.util.function.Supplier;
import org.simt.bench.exec.channel.Pointer;
import org.simt.bench.exec.cuda.Call;
import org.simt.bench.exec.cuda.CudaError;
import org.simt.diagnostic.InvalidInputException;
import org.simt.execute.tensormap.Element;
import org.simt.execute.tensormap.Tensor;
import org.simt.execute.tensormap.TensorMap;

/** Tensor maps. Their bytes are the program's, and the driver keeps nothing of them. */
final class TensorMapCalls {
  // What the values of cuda.h's enums stand for.
  private static final int[] INTERLEAVE_BYTES = {0, 16, 32};
  private static final int[] SWIZZLE_BYTES = {0, 32, 64, 128};
  private static final int[] PROMOTION_BYTES = {0, 64, 128, 256};
  private static final int[] FILLS = {0, 1};

  private TensorMapCalls() {}

  @Serves("cuTensorMapEncodeTiled")
  static void encodeTiled(
      Call call,
      Pointer map,
      int type,
      int rank,
      long address,
      Pointer size,
      Pointer strides,
      Pointer box,
      Pointer steps,
      int interleave,
      int swizzle,
      int promotion,
      int fill) {
    write(
        call,
        map,
        () ->
            tensor(type, rank, address, size, strides, steps, interleave, swizzle, promotion, fill)
                .tiled(ints(box, rank)));
  }

  @Serves("cuTensorMapEncodeIm2col")
  static void encodeIm2col(
      Call call,
      Pointer map,
      int type,
      int rank,
      long address,
      Pointer size,
      Pointer strides,
      Pointer lowerCorner,
      Pointer upperCorner,
      int channels,
      int pixels,
      Pointer steps,
      int interleave,
      int swizzle,
      int promotion,
      int fill) {
    write(
        call,
        map,
        () ->
            tensor(type, rank, address, size, strides, steps, interleave, swizzle, promotion, fill)
                .im2col(
                    ints(lowerCorner, rank - 2), ints(upperCorner, rank - 2), channels, pixels));
  }

  @Serves("cuTensorMapReplaceAddress")
  static void replaceAddress(Call call, Pointer map, long address) {
    write(call, map, () -> Tensor.withAddress(map.read(TensorMap.BYTES).array(), address));
  }

  /** A GPU's driver says only that a value is invalid, so a note says which. */
  private static void write(Call call, Pointer map, Supplier<byte[]> encoder) {
    call.context();
    try {
      map.write(Pointer.view(encoder.get()));
    } catch (InvalidInputException refused) {
      call.process().session().note("the driver refuses a " + refused.getMessage());
      throw CudaError.INVALID_VALUE.exception();
    }
  }

  private static Tensor tensor(
      int type,
      int rank,
      long address,
      Pointer size,
      Pointer strides,
      Pointer steps,
      int interleave,
      int swizzle,
      int promotion,
      int fill) {
    CudaError.INVALID_VALUE.unless(rank >= 1 && rank <= TensorMap.MAX_RANK && !strides.isNull());
    return new Tensor(
        Element.ofDriverCode(type),
        address,
        longs(size, rank),
        longs(strides, rank - 1),
        ints(steps, rank),
        meaning(interleave, INTERLEAVE_BYTES),
        meaning(swizzle, SWIZZLE_BYTES),
        meaning(promotion, PROMOTION_BYTES),
        meaning(fill, FILLS) == 1);
  }

  private static int meaning(int value, int[] meanings) {
    CudaError.INVALID_VALUE.unless(value >= 0 && value < meanings.length);
    return meanings[value];
  }

  private static long[] longs(Pointer array, int count) {
    long[] values = new long[count];
    array.read(count * Long.BYTES).asLongBuffer().get(values);
    return values;
  }

  private static int[] ints(Pointer array, int count) {
    int[] values = new int[Math.max(0, count)];
    array.read(values.length * Integer.BYTES).asIntBuffer().get(values);
    return values;
  }
}
