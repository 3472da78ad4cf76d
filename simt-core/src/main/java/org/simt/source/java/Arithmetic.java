package org.simt.source.java;

import java.util.List;
import org.objectweb.asm.Opcodes;
import org.simt.execute.isa.Form;
import org.simt.execute.isa.Opcode;
import org.simt.source.java.library.Rounding;
import org.simt.source.java.ssa.Condition;
import org.simt.source.java.ssa.Graph;
import org.simt.source.java.ssa.Integers;
import org.simt.source.java.ssa.Kind;
import org.simt.source.java.ssa.Value;

/** The JVM's arithmetic and conversions, as PTX that gives the same results. */
final class Arithmetic {
  private static final Form WIDEN = Opcode.CVT.with("f64.f32");

  /**
   * Done on a float in double precision and rounded back, these give the single-precision result.
   */
  private static final List<Form> EXACT_IN_FLOAT =
      List.of(
          Opcode.SQRT.with("rn.f64"),
          Opcode.CVT.with("rmi.f64.f64"),
          Opcode.CVT.with("rpi.f64.f64"),
          Opcode.CVT.with("rni.f64.f64"));

  private final Translation translation;
  private final State state;
  private final Graph graph;
  private final Integers integers;

  Arithmetic(Translation translation, State state) {
    this.translation = translation;
    this.state = state;
    this.graph = translation.graph;
    this.integers = translation.integers;
  }

  Value binary(int opcode, Value a, Value b) {
    return switch (opcode) {
      case Opcodes.IADD, Opcodes.LADD -> integers.add(a, b);
      case Opcodes.ISUB, Opcodes.LSUB -> integers.subtract(a, b);
      case Opcodes.IMUL, Opcodes.LMUL -> integers.multiply(a, b);
      case Opcodes.IDIV, Opcodes.LDIV -> integers.divide(a, b);
      case Opcodes.IREM, Opcodes.LREM -> integers.remainder(a, b);
      case Opcodes.ISHL, Opcodes.LSHL -> integers.shiftLeft(a, b);
      case Opcodes.ISHR, Opcodes.LSHR -> integers.shiftRight(a, b);
      case Opcodes.IUSHR, Opcodes.LUSHR -> integers.shiftRightUnsigned(a, b);
      case Opcodes.IAND, Opcodes.LAND -> integers.and(a, b);
      case Opcodes.IOR, Opcodes.LOR -> integers.or(a, b);
      case Opcodes.IXOR, Opcodes.LXOR -> integers.xor(a, b);
      // Without .rn, ptxas may fuse a product and a sum, which Java forbids.
      case Opcodes.FADD, Opcodes.DADD -> real("add.rn", a, b);
      case Opcodes.FSUB, Opcodes.DSUB -> real("sub.rn", a, b);
      case Opcodes.FMUL, Opcodes.DMUL -> real("mul.rn", a, b);
      case Opcodes.FDIV, Opcodes.DDIV -> divide(a, b);
      case Opcodes.FREM -> toFloat(remainder(toReal(Kind.DOUBLE, a), toReal(Kind.DOUBLE, b)));
      case Opcodes.DREM -> remainder(a, b);
      default -> throw new IllegalArgumentException("opcode " + opcode);
    };
  }

  Value unary(int opcode, Value a) {
    return switch (opcode) {
      case Opcodes.INEG, Opcodes.LNEG -> integers.negate(a);
      case Opcodes.FNEG, Opcodes.DNEG -> real("neg", a);
      case Opcodes.I2L -> resize(Kind.LONG, "cvt.s64.s32", a);
      case Opcodes.L2I -> resize(Kind.INT, "cvt.u32.u64", a);
      case Opcodes.I2F, Opcodes.L2F -> toReal(Kind.FLOAT, a);
      case Opcodes.I2D, Opcodes.L2D, Opcodes.F2D -> toReal(Kind.DOUBLE, a);
      case Opcodes.D2F -> toFloat(a);
      case Opcodes.F2I, Opcodes.D2I -> truncate(Kind.INT, a);
      case Opcodes.F2L, Opcodes.D2L -> truncate(Kind.LONG, a);
      case Opcodes.I2B -> a.isConstant() ? graph.constant((byte) a.bits()) : extend("s8", a);
      case Opcodes.I2S -> a.isConstant() ? graph.constant((short) a.bits()) : extend("s16", a);
      case Opcodes.I2C -> integers.and(a, graph.constant(Character.MAX_VALUE));
      default -> throw new IllegalArgumentException("opcode " + opcode);
    };
  }

  private Value real(String opcode, Value... inputs) {
    Kind kind = inputs[0].kind();
    return graph.compute(kind, opcode + '.' + kind.type(), inputs);
  }

  /** A power of two has an exact reciprocal. */
  private Value divide(Value a, Value b) {
    if (b.isConstant()) {
      int exponent = Math.getExponent(b.real());
      if (Math.abs(exponent) < Float.MAX_EXPONENT
          && Math.abs(b.real()) == Math.scalb(1.0, exponent)) {
        return real("mul.rn", a, graph.real(b.kind(), 1 / b.real()));
      }
    }
    return real("div.rn", a, b);
  }

  private Value remainder(Value a, Value b) {
    return new Calls(translation, state).builtIn(Rounding.class, "remainder", "(DD)D", a, b);
  }

  private Value resize(Kind kind, String opcode, Value a) {
    return a.isConstant() ? graph.constant(kind, a.bits()) : graph.compute(kind, opcode, a);
  }

  private Value extend(String type, Value a) {
    return graph.compute(Kind.INT, "cvt.s32." + type, a);
  }

  private Value toReal(Kind kind, Value a) {
    if (a.kind() == Kind.FLOAT) {
      return a.isConstant() ? graph.real(kind, a.real()) : graph.compute(kind, WIDEN.toString(), a);
    }
    if (a.isConstant()) {
      return graph.real(kind, kind == Kind.FLOAT ? (double) (float) a.bits() : (double) a.bits());
    }
    return graph.compute(kind, "cvt.rn." + kind.type() + '.' + a.kind().type(), a);
  }

  /** Java has no {@code sqrtf}, so {@code (float) Math.sqrt(x)} has to stand for it. */
  private Value toFloat(Value a) {
    if (a.isConstant()) {
      return graph.real(Kind.FLOAT, a.real());
    }
    if (EXACT_IN_FLOAT.stream().anyMatch(a::isResultOf) && a.input(0).isResultOf(WIDEN)) {
      return graph.compute(Kind.FLOAT, a.template().replace("f64", "f32"), a.input(0).input(0));
    }
    return graph.compute(Kind.FLOAT, "cvt.rn.f32.f64", a);
  }

  /** Both saturate. Java makes 0 of a NaN; the hardware does so only from a float to an int. */
  private Value truncate(Kind kind, Value a) {
    if (a.isConstant()) {
      return graph.constant(kind, kind == Kind.INT ? (int) a.real() : (long) a.real());
    }
    Value result = graph.compute(kind, "cvt.rzi." + kind.type() + '.' + a.kind().type(), a);
    if (kind == Kind.INT && a.kind() == Kind.FLOAT) {
      return result;
    }
    Value nan = graph.compute(Kind.PREDICATE, "setp.nan." + a.kind().type(), a, a);
    return translation.conditions.select(
        new Condition(nan, false), graph.constant(kind, 0), result);
  }
}
