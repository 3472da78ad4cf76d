package org.simt.execute.isa.tensor;

import org.simt.execute.isa.Decoder;
import org.simt.execute.isa.Operation;
import org.simt.execute.isa.PtxType;
import org.simt.execute.isa.Shape;
import org.simt.execute.isa.arithmetic.Rounding;
import org.simt.execute.isa.tensor.FloatAccumulation.Passes;

/** Decodes {@code mma}, {@code mma.sp} and {@code wmma.mma}. */
public final class Products {
  private Products() {}

  public static Operation mma(Decoder decoder) {
    boolean sparse = decoder.take("sp") || decoder.take("sp::ordered_metadata");
    Shape shape = Shapes.take(decoder);
    boolean rowMajorA = decoder.require("row", "col").equals("row");
    boolean rowMajorB = decoder.require("row", "col").equals("row");
    Signature types = Signature.take(decoder);
    check(decoder, shape, types, Shapes.suitsMma(shape, types.a(), sparse));
    decoder.expectOperands(sparse ? 6 : 4);
    if (sparse && (types.c() != types.d() || (types.a().bits() == 8 && types.d() == PtxType.F16))) {
      throw decoder.refuse("no tensor core up to sm_90 sums a sparse product in these types");
    }
    if (types.a() == PtxType.F16 && shape.m() == 8) {
      return quadPairs(decoder, types, rowMajorA, rowMajorB);
    }
    if (!rowMajorA || rowMajorB) {
      throw decoder.refuse("this shape has only the layout .row.col");
    }
    Layout sums = Layout.ofSums(shape.m(), shape.n());
    Passes passes = types.a().bits() == 8 ? Passes.WIDENED : Passes.ONE;
    Layout left = Layout.ofLeft(shape.m(), sparse ? shape.k() / 2 : shape.k(), types.a());
    return new MultiplyAccumulate(
        new Fragment(decoder, 0, types.d(), sums, false),
        new Fragment(decoder, 1, types.a(), left, false),
        new Fragment(decoder, 2, types.b(), Layout.ofRight(shape.n(), shape.k(), types.b()), false),
        new Fragment(decoder, 3, types.c(), sums, false),
        accumulation(decoder, shape, types, passes),
        sparse ? new Sparsity(decoder, 4, types.a(), shape.k()) : null);
  }

  private static Operation quadPairs(
      Decoder decoder, Signature types, boolean rowMajorA, boolean rowMajorB) {
    return new MultiplyAccumulate(
        new Fragment(decoder, 0, types.d(), quadPairSums(types.d()), false),
        new Fragment(decoder, 1, types.a(), Layout.ofQuadPairs(4, rowMajorA), false),
        new Fragment(decoder, 2, types.b(), Layout.ofQuadPairs(4, !rowMajorB), false),
        new Fragment(decoder, 3, types.c(), quadPairSums(types.c()), false),
        Accumulations.ofQuadPairs(types),
        null);
  }

  private static Layout quadPairSums(PtxType type) {
    return type == PtxType.F16 ? Layout.ofQuadPairs(8, true) : Layout.ofQuadPairSingles();
  }

  public static Operation wmma(Decoder decoder) {
    Shape shape = Shapes.take(decoder);
    // A load leaves the same fragment whichever way the matrix lay in memory.
    decoder.require("row", "col");
    decoder.require("row", "col");
    Signature types = wmmaTypes(decoder);
    check(decoder, shape, types, Shapes.suitsWmma(shape, types.a()));
    decoder.expectOperands(4);
    boolean padded = types.a() == PtxType.F16;
    Fragment a = new Fragment(decoder, 1, types.a(), WmmaMatrix.A.layout(shape, types.a()), padded);
    Fragment b = new Fragment(decoder, 2, types.b(), WmmaMatrix.B.layout(shape, types.b()), padded);
    Layout sums = WmmaMatrix.C.layout(shape, types.c());
    Fragment d = new Fragment(decoder, 0, types.d(), sums, false);
    Fragment c = new Fragment(decoder, 3, types.c(), sums, false);
    Passes passes = types.a() == PtxType.TF32 ? Passes.HALVES : Passes.ONE;
    if (WmmaMatrix.isTransposed(shape)) {
      Signature exchanged = new Signature(types.d(), types.b(), types.a(), types.c());
      return new MultiplyAccumulate(
          d,
          b,
          a,
          c,
          accumulation(decoder, new Shape(shape.n(), shape.m(), shape.k()), exchanged, passes),
          null);
    }
    return new MultiplyAccumulate(d, a, b, c, accumulation(decoder, shape, types, passes), null);
  }

  /** A product of f16 names only the types of D and C. */
  private static Signature wmmaTypes(Decoder decoder) {
    PtxType d = decoder.type();
    PtxType second = decoder.type();
    return second == PtxType.F16 || second == PtxType.F32
        ? new Signature(d, PtxType.F16, PtxType.F16, second)
        : new Signature(d, second, decoder.type(), decoder.type());
  }

  private static void check(Decoder decoder, Shape shape, Signature types, boolean shapeSuits) {
    if (!types.exists()) {
      throw decoder.refuse("no tensor core multiplies and sums these types");
    }
    if (!shapeSuits) {
      throw decoder.refuse("." + types.a() + " cannot be multiplied in the shape ." + shape);
    }
  }

  private static Accumulation accumulation(
      Decoder decoder, Shape shape, Signature types, Passes passes) {
    return switch (types.a()) {
      case B1 -> {
        decoder.require("popc");
        yield Accumulations.ofBits(shape, decoder.require("xor", "and").equals("xor"));
      }
      case S8, U8, S4, U4 -> new IntegerAccumulation(shape, types, decoder.take("satfinite"));
      case F64 -> {
        Rounding rounding = decoder.rounding("");
        yield new DoubleAccumulation(shape, rounding == null ? Rounding.NEAREST_EVEN : rounding);
      }
      default -> new FloatAccumulation(shape, types, decoder.form().isSparse(), passes);
    };
  }
}
