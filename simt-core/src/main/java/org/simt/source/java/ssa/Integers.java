package org.simt.source.java.ssa;

import org.simt.execute.isa.Opcode;

/**
 * Wrapping arithmetic on ints and longs, simplified as it is added to a graph. A constant term
 * moves to the outside of a sum, where an address can take it as its offset.
 */
public final class Integers {
  private final Graph graph;

  public Integers(Graph graph) {
    this.graph = graph;
  }

  /** The constant term of a value. */
  public static long offset(Value value) {
    if (value.isConstant()) {
      return value.bits();
    }
    return value.isResultOf(Opcode.ADD) && value.isSigned() && value.input(1).isConstant()
        ? value.input(1).bits()
        : 0;
  }

  /** A value without its constant term. */
  public Value base(Value value) {
    if (value.isConstant()) {
      return like(value, 0);
    }
    return offset(value) == 0 ? value : value.input(0);
  }

  public Value add(Value a, Value b) {
    Value x = base(a);
    Value y = base(b);
    Value sum = x.is(0) ? y : y.is(0) ? x : signed("add", x, y);
    return plus(sum, offset(a) + offset(b));
  }

  public Value subtract(Value a, Value b) {
    Value x = base(a);
    Value y = base(b);
    Value difference = y.is(0) ? x : x == y ? like(a, 0) : signed("sub", x, y);
    return plus(difference, offset(a) - offset(b));
  }

  public Value negate(Value a) {
    return subtract(like(a, 0), a);
  }

  public Value multiply(Value a, Value b) {
    if (a.isConstant()) {
      return scale(b, a.bits());
    }
    return b.isConstant() ? scale(a, b.bits()) : signed("mul.lo", a, b);
  }

  public Value scale(Value a, long factor) {
    Value x = base(a);
    Value product;
    if (x.is(0) || like(a, factor).is(0)) {
      product = like(a, 0);
    } else if (factor == 1) {
      product = x;
    } else if (Long.bitCount(factor) == 1) {
      product = bitwise("shl", x, graph.constant(Long.numberOfTrailingZeros(factor)));
    } else {
      product = signed("mul.lo", x, like(a, factor));
    }
    return plus(product, offset(a) * factor);
  }

  public Value and(Value a, Value b) {
    if (a.isConstant()) {
      return b.isConstant() ? like(a, a.bits() & b.bits()) : and(b, a);
    }
    return b.is(0) ? b : b.is(-1) ? a : bitwise("and", a, b);
  }

  public Value or(Value a, Value b) {
    if (a.isConstant()) {
      return b.isConstant() ? like(a, a.bits() | b.bits()) : or(b, a);
    }
    return b.is(0) ? a : bitwise("or", a, b);
  }

  public Value xor(Value a, Value b) {
    if (a.isConstant()) {
      return b.isConstant() ? like(a, a.bits() ^ b.bits()) : xor(b, a);
    }
    return b.is(0) ? a : bitwise("xor", a, b);
  }

  public Value shiftLeft(Value a, Value count) {
    Value distance = distance(a, count);
    return distance.isConstant() ? scale(a, 1L << distance.bits()) : bitwise("shl", a, distance);
  }

  public Value shiftRight(Value a, Value count) {
    Value distance = distance(a, count);
    if (a.isConstant() && distance.isConstant()) {
      return like(a, a.bits() >> distance.bits());
    }
    return distance.is(0) ? a : signed("shr", a, distance);
  }

  public Value shiftRightUnsigned(Value a, Value count) {
    Value distance = distance(a, count);
    if (a.isConstant() && distance.isConstant()) {
      long bits = a.kind() == Kind.INT ? a.bits() & 0xFFFF_FFFFL : a.bits();
      return like(a, bits >>> distance.bits());
    }
    return distance.is(0) ? a : graph.compute(a.kind(), "shr.u" + a.kind().bits(), a, distance);
  }

  /** Division by zero is left to the hardware. */
  public Value divide(Value a, Value b) {
    if (!b.isConstant() || b.is(0)) {
      return signed("div", a, b);
    }
    if (a.isConstant()) {
      return like(a, a.bits() / b.bits());
    }
    if (!hasCheapQuotient(b)) {
      return signed("div", a, b);
    }
    return Long.bitCount(b.bits()) == 1
        ? divideByPowerOfTwo(a, Long.numberOfTrailingZeros(b.bits()))
        : divideByReciprocal(a, (int) b.bits());
  }

  public Value remainder(Value a, Value b) {
    if (a.isConstant() && b.isConstant() && !b.is(0)) {
      return like(a, a.bits() % b.bits());
    }
    if (!b.isConstant() || !hasCheapQuotient(b)) {
      return signed("rem", a, b);
    }
    return Long.bitCount(b.bits()) == 1 && isNeverNegative(a)
        ? and(a, like(a, b.bits() - 1))
        : subtract(a, multiply(divide(a, b), b));
  }

  private static boolean hasCheapQuotient(Value divisor) {
    return divisor.bits() > 0 && (divisor.kind() == Kind.INT || Long.bitCount(divisor.bits()) == 1);
  }

  /** A shift rounds down, so a negative dividend is first raised by the divisor less one. */
  private Value divideByPowerOfTwo(Value a, int power) {
    int width = a.kind().bits();
    Value raised = a;
    if (power > 0 && !isNeverNegative(a)) {
      Value sign = shiftRight(a, graph.constant(width - 1));
      raised = add(a, shiftRightUnsigned(sign, graph.constant(width - power)));
    }
    return shiftRight(raised, graph.constant(power));
  }

  /** Granlund and Montgomery, "Division by invariant integers using multiplication", figure 5.2. */
  private Value divideByReciprocal(Value a, int divisor) {
    int log = Integer.SIZE - Integer.numberOfLeadingZeros(divisor - 1);
    long reciprocal = (1L << (Integer.SIZE - 1 + log)) / divisor + 1;
    Value high = add(a, signed("mul.hi", a, like(a, reciprocal)));
    Value quotient = shiftRight(high, graph.constant(log - 1));
    return isNeverNegative(a)
        ? quotient
        : add(quotient, shiftRightUnsigned(a, graph.constant(Integer.SIZE - 1)));
  }

  /**
   * True of thread and block ids and sizes, and of what a mask or a shift has taken the sign from.
   */
  private static boolean isNeverNegative(Value a) {
    if (a.isResultOf(Opcode.AND)) {
      return a.input(1).isConstant() && a.input(1).bits() >= 0;
    }
    if (a.isResultOf(Opcode.SHR)) {
      return a.isSigned() ? isNeverNegative(a.input(0)) : a.input(1).isConstant();
    }
    return a.isResultOf(Opcode.MOV.with("u32"))
        && a.template().contains(" %")
        && a.template().contains("id");
  }

  /** Java takes a shift's count modulo the width; PTX would clamp it. */
  private Value distance(Value a, Value count) {
    return and(count, graph.constant(a.kind().bits() - 1));
  }

  private Value plus(Value base, long offset) {
    Value term = like(base, offset);
    return base.is(0) ? term : term.is(0) ? base : signed("add", base, term);
  }

  private Value like(Value model, long bits) {
    return graph.constant(model.kind(), bits);
  }

  private Value signed(String opcode, Value a, Value b) {
    return graph.compute(a.kind(), opcode + '.' + a.kind().type(), a, b);
  }

  private Value bitwise(String opcode, Value a, Value b) {
    return graph.compute(a.kind(), opcode + ".b" + a.kind().bits(), a, b);
  }
}
