package org.simt.runtime.engine;

import org.simt.Gpu;
import org.simt.Kernel;

/** Wraps PTX statements as a kernel of two arrays, {@code %a} and {@code %b}, and a number. */
public final class TinyKernel {
  private TinyKernel() {}

  /** {@code %i} is the thread's index in the grid, and {@code %mine} its word of {@code %a}. */
  public static Kernel load(Gpu gpu, String body) {
    String ptx =
        """
        .version 8.0
        .target sm_90
        .address_size 64
        .entry k(.param .u64 pa, .param .u64 pb, .param .u32 pn) {
          .reg .b64 %a, %b, %mine, %rd<8>;
          .reg .b32 %n, %i, %t, %block, %r<16>;
          .reg .f32 %f<16>;
          .reg .f64 %d<4>;
          .reg .pred %p<4>;
          .shared .align 16 .b32 tile[1024];
          ld.param.u64 %a, [pa]; ld.param.u64 %b, [pb]; ld.param.u32 %n, [pn];
          mov.u32 %t, %tid.x; mov.u32 %block, %ctaid.x; mov.u32 %r0, %ntid.x;
          mad.lo.u32 %i, %block, %r0, %t; mad.wide.u32 %mine, %i, 4, %a;
          BODY
          ret;
        }
        """;
    return gpu.loadPtx(ptx.replace("BODY", body)).kernel("k");
  }

  /** Statements that run {@code %n} times. */
  public static String loop(String statements) {
    return "mov.u32 %r15, 0; AGAIN: .pragma \"nounroll\"; "
        + statements
        + " add.u32 %r15, %r15, 1; setp.lt.u32 %p3, %r15, %n; @%p3 bra AGAIN;";
  }
}
