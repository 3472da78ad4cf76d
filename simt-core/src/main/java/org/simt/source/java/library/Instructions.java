package org.simt.source.java.library;

/** The methods for which PTX has an instruction. Nothing calls them on the host. */
public final class Instructions {
  private Instructions() {}

  @Ptx("abs.s32")
  public static native int abs(int a);

  @Ptx("abs.s64")
  public static native long abs(long a);

  @Ptx("abs.f32")
  public static native float abs(float a);

  @Ptx("abs.f64")
  public static native double abs(double a);

  @Ptx("min.s32")
  public static native int min(int a, int b);

  @Ptx("min.s64")
  public static native long min(long a, long b);

  @Ptx("min.NaN.f32")
  public static native float min(float a, float b);

  @Ptx("min.f64")
  static native double minOfNumbers(double a, double b);

  @Ptx("max.s32")
  public static native int max(int a, int b);

  @Ptx("max.s64")
  public static native long max(long a, long b);

  @Ptx("max.NaN.f32")
  public static native float max(float a, float b);

  @Ptx("max.f64")
  static native double maxOfNumbers(double a, double b);

  @Ptx("fma.rn.f32")
  public static native float fma(float a, float b, float c);

  @Ptx("copysign.f32 #0, #2, #1")
  public static native float copySign(float magnitude, float sign);

  @Ptx("setp.nan.f32 #0, #1, #1")
  public static native boolean isNaN(float a);

  @Ptx("fma.rn.f64")
  public static native double fma(double a, double b, double c);

  @Ptx("copysign.f64 #0, #2, #1")
  public static native double copySign(double magnitude, double sign);

  @Ptx("setp.nan.f64 #0, #1, #1")
  public static native boolean isNaN(double a);

  @Ptx("sqrt.rn.f64")
  public static native double sqrt(double a);

  @Ptx("rcp.rn.f64")
  static native double reciprocal(double a);

  @Ptx("cvt.rmi.f64.f64")
  public static native double floor(double a);

  @Ptx("cvt.rpi.f64.f64")
  public static native double ceil(double a);

  @Ptx("cvt.rni.f64.f64")
  public static native double rint(double a);

  @Ptx("mov.b32")
  public static native int floatToRawIntBits(float a);

  @Ptx("mov.b32")
  public static native float intBitsToFloat(int a);

  @Ptx("mov.b64")
  public static native long doubleToRawLongBits(double a);

  @Ptx("mov.b64")
  public static native double longBitsToDouble(long a);

  @Ptx("{ .reg .b16 half; cvt.u16.u32 half, #1; cvt.f32.f16 #0, half; }")
  public static native float float16ToFloat(short a);

  @Ptx("{ .reg .b16 half; cvt.rn.f16.f32 half, #1; cvt.s32.s16 #0, half; }")
  public static native short floatToFloat16(float a);

  @Ptx("popc.b32")
  public static native int bitCount(int a);

  @Ptx("clz.b32")
  public static native int numberOfLeadingZeros(int a);

  @Ptx("brev.b32")
  public static native int reverse(int a);

  @Ptx("div.u32")
  public static native int divideUnsigned(int a, int b);

  @Ptx("rem.u32")
  public static native int remainderUnsigned(int a, int b);

  @Ptx("popc.b64")
  public static native int bitCount(long a);

  @Ptx("clz.b64")
  public static native int numberOfLeadingZeros(long a);

  @Ptx("brev.b64")
  public static native long reverse(long a);

  @Ptx("div.u64")
  public static native long divideUnsigned(long a, long b);

  @Ptx("rem.u64")
  public static native long remainderUnsigned(long a, long b);

  @Ptx("prmt.b32 #0, #1, 0, 0x0123")
  public static native int reverseBytes(int a);

  @Ptx("shf.l.wrap.b32 #0, #1, #1, #2")
  public static native int rotateLeft(int a, int distance);

  @Ptx("shf.r.wrap.b32 #0, #1, #1, #2")
  public static native int rotateRight(int a, int distance);

  @Ptx("mul.hi.s64")
  public static native long multiplyHigh(long a, long b);

  @Ptx("mul.hi.u64")
  public static native long unsignedMultiplyHigh(long a, long b);

  @Ptx("mul.wide.s32")
  public static native long multiplyFull(int a, int b);

  @Ptx("cvt.u64.u32")
  public static native long toUnsignedLong(int a);
}
