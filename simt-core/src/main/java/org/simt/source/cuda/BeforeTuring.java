package org.simt.source.cuda;

import java.util.regex.Pattern;

/**
 * nvcc 13 builds for nothing older than sm_75, where it makes {@code tanh.approx} of a fast {@code
 * tanhf}. An older GPU lacks that instruction, and gets the function from others.
 */
final class BeforeTuring {
  private static final int TURING = 75;

  /** Inline assembly is matched so that it is kept: what the source itself asks for is refused. */
  private static final Pattern TANH =
      Pattern.compile(
          "(?s)// begin inline asm.*?// end inline asm"
              + "|\\btanh\\.approx\\.f32\\s+(%\\w+), (%?\\w+);");

  /**
   * 1 - 2 / (e^2x + 1), or x itself below 2^-7, where that cancels. Both are well within the
   * instruction's relative error of 2^-11. It is one line, so that the others keep their numbers.
   */
  private static final String FROM_EX2 =
      "{ .reg .f32 t, size; .reg .pred tiny; mul.rn.f32 t, $2, 0f4038AA3B; ex2.approx.ftz.f32 t, t;"
          + " add.rn.f32 t, t, 1.0; rcp.approx.ftz.f32 t, t; fma.rn.f32 t, t, -2.0, 1.0;"
          + " abs.f32 size, $2; setp.lt.f32 tiny, size, 0f3C000000; selp.f32 $1, $2, t, tiny; }";

  private BeforeTuring() {}

  /** The compiler's PTX, as a GPU of this compute capability can run it. */
  static String adapt(String ptx, int capability) {
    return capability >= TURING
        ? ptx
        : TANH.matcher(ptx).replaceAll(found -> found.group(1) == null ? "$0" : FROM_EX2);
  }
}
