package org.simt.source.java.library;

/** What stands in for those {@link Instructions} that came with sm_80. It gives the same bits. */
public final class BeforeAmpere {
  private static final String START = "{ .reg .pred unordered; .reg .f32 number; ";
  private static final String PASS_ON_NAN =
      " number, #1, #2; setp.nan.f32 unordered, #1, #2; selp.f32 #0, 0f7FFFFFFF, number, unordered; }";

  private BeforeAmpere() {}

  @Ptx(START + "min.f32" + PASS_ON_NAN)
  public static native float min(float a, float b);

  @Ptx(START + "max.f32" + PASS_ON_NAN)
  public static native float max(float a, float b);
}
