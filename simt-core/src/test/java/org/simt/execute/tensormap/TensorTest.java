package org.simt.execute.tensormap;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.simt.diagnostic.InvalidInputException;

/** The words and the refusals are those of an H100's driver, version 580. */
class TensorTest {
  private static Tensor dense(Element element, int interleave, int swizzle, long... size) {
    long[] strides = new long[size.length - 1];
    for (int i = 0; i < strides.length; i++) {
      strides[i] = size[i] * (i == 0 ? element.bytes() : strides[i - 1]);
    }
    int[] steps = IntStream.range(0, size.length).map(i -> 1).toArray();
    return new Tensor(element, 0, size, strides, steps, interleave, swizzle, 0, false);
  }

  /** Each word that is not zero, as its index and its value. */
  private static String words(byte[] map) {
    int[] words = TensorMap.of(map).words();
    return IntStream.range(0, words.length)
        .filter(i -> words[i] != 0)
        .mapToObj(i -> i + ":" + Integer.toHexString(words[i]))
        .collect(Collectors.joining(" "));
  }

  @Test
  void aTiledMapHasTheDriversBytes() {
    assertThat(words(dense(Element.ofDriverCode(12), 0, 0, 128, 3).tiled(16, 2)))
        .isEqualTo("2:10410 3:20 8:7f 9:2 13:f000000 14:1 16:80 18:10");
    assertThat(words(dense(Element.ofDriverCode(9), 0, 0, 128, 3).tiled(16, 2)))
        .isEqualTo("2:510 3:10 8:7f 9:2 13:f000000 14:1 16:40 18:10");
    assertThat(words(dense(Element.U16, 32, 64, 16, 4, 4).tiled(16, 2, 2)))
        .isEqualTo("2:50a0 3:2 4:8 8:f 9:3 10:3 13:f000000 14:101 16:80 18:200");

    long[] strides = {1L << 36, 3L << 36, 5L << 36, 7L << 36};
    long[] size = {16, 3, 4, 5, 6};
    Tensor far =
        new Tensor(Element.U16, 0, size, strides, new int[] {1, 2, 3, 4, 5}, 0, 0, 0, false);
    assertThat(words(far.tiled(8, 2, 3, 4, 5)))
        .isEqualTo("2:c0 7:7531 8:f 9:2 10:3 11:4 12:5 13:7004688 14:4030201 16:10 18:10");
  }

  @Test
  void anIm2colMapHasTheDriversBytes() {
    assertThat(
            words(
                dense(Element.U16, 0, 0, 16, 400, 4)
                    .im2col(new int[] {-300}, new int[] {5}, 8, 1000)))
        .isEqualTo("2:a1 3:2 4:320 8:f 9:18f 10:3 13:7000000 14:5fed4 15:3e7 16:3e80 18:10");
    assertThat(
            words(
                dense(Element.U16, 0, 0, 16, 40, 40, 4)
                    .im2col(new int[] {-1, -2}, new int[] {3, 4}, 16, 7)))
        .isEqualTo(
            "2:b1 3:2 4:50 5:c80 8:f 9:27 10:27 11:3 13:f000000 14:403feff 15:6 16:e0 18:10");
  }

  @Test
  void theLargestBoxFillsAnSm() {
    Tensor cube = dense(Element.U16, 0, 0, 256, 256, 256);

    assertThat(words(cube.tiled(256, 228, 2))).contains("16:39000");
    assertRefused(() -> cube.tiled(256, 229, 2), "the box is 234496 bytes");
  }

  @Test
  void whatTheDriverRefusesGetsItsCause() {
    Tensor plane = dense(Element.U16, 0, 32, 64, 4);
    Tensor images = dense(Element.U16, 0, 0, 16, 4, 4);
    assertRefused(() -> plane.tiled(6, 2), "or 12 bytes, and must be a multiple of 16");
    assertRefused(() -> plane.tiled(32, 2), "more than its swizzle of 32");
    assertRefused(() -> plane.tiled(8, 257), "box[1] is 257");
    assertRefused(() -> plane.tiled(8), "box has 1 numbers");
    assertRefused(() -> Tensor.withAddress(plane.tiled(8, 2), 0x108), "starts at 0x108");
    assertRefused(() -> dense(Element.U16, 0, 0, 20, 4).tiled(8, 2), "strideBytes[0] is 40");
    assertRefused(() -> dense(Element.U16, 16, 0, 16, 4).tiled(8, 2), "needs at least 3");
    assertRefused(() -> dense(Element.U16, 32, 0, 24, 4, 4).tiled(8, 2, 2), "multiple of 32");
    assertRefused(() -> dense(Element.U16, 0, 0, (1L << 32) + 1).tiled(8), "size[0]");
    assertRefused(() -> images.im2col(new int[] {2}, new int[] {-2}, 8, 8), "leave none");
    assertRefused(() -> images.im2col(new int[] {0}, new int[] {0}, 8, 0), "pixels a column is 0");
    assertRefused(() -> Element.ofDriverCode(13), "not one of sm_90's");
  }

  private static void assertRefused(ThrowingCallable encoding, String cause) {
    assertThatThrownBy(encoding)
        .isInstanceOf(InvalidInputException.class)
        .hasMessageContaining(cause);
  }
}
