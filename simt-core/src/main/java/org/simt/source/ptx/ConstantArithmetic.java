package org.simt.source.ptx;

import org.simt.source.ptx.Expression.Int;
import org.simt.source.ptx.Expression.Real;

/**
 * The operators of constant expressions. Integers have 64 bits and reals are doubles; an operation
 * is unsigned when either operand is. A wrong use throws {@link ArithmeticException}.
 */
final class ConstantArithmetic {
  private ConstantArithmetic() {}

  static Expression unary(String operator, Expression operand) {
    if (operator.equals("+")) {
      return operand;
    }
    if (operator.equals("-") && operand instanceof Real real) {
      return new Real(real.bits() ^ (1L << (real.single() ? 31 : 63)), real.single());
    }
    Int value = integer(operator, operand);
    return switch (operator) {
      case "-" -> new Int(-value.value(), value.unsigned());
      case "!" -> truth(value.value() == 0);
      case "~" -> new Int(~value.value(), true);
      default -> new Int(value.value(), operator.equals("(.u64)"));
    };
  }

  static Expression binary(String operator, Expression left, Expression right) {
    if (left instanceof Int a && right instanceof Int b) {
      return integers(operator, a, b);
    }
    double a = toDouble(left);
    double b = toDouble(right);
    return switch (operator) {
      case "+" -> real(a + b);
      case "-" -> real(a - b);
      case "*" -> real(a * b);
      case "/" -> real(a / b);
      case "<" -> truth(a < b);
      case ">" -> truth(a > b);
      case "<=" -> truth(a <= b);
      case ">=" -> truth(a >= b);
      case "==" -> truth(a == b);
      case "!=" -> truth(a != b);
      default -> throw needsIntegers(operator);
    };
  }

  static Expression choose(Expression condition, Expression ifTrue, Expression ifFalse) {
    Expression chosen = integer("?", condition).value() != 0 ? ifTrue : ifFalse;
    if (ifTrue instanceof Int a && ifFalse instanceof Int b) {
      return new Int(((Int) chosen).value(), a.unsigned() || b.unsigned());
    }
    return chosen;
  }

  private static Int integers(String operator, Int left, Int right) {
    long a = left.value();
    long b = right.value();
    boolean unsigned = left.unsigned() || right.unsigned();
    int order = unsigned ? Long.compareUnsigned(a, b) : Long.compare(a, b);
    if (b == 0 && (operator.equals("/") || operator.equals("%"))) {
      throw new ArithmeticException("this constant expression divides by zero");
    }
    return switch (operator) {
      case "+" -> new Int(a + b, unsigned);
      case "-" -> new Int(a - b, unsigned);
      case "*" -> new Int(a * b, unsigned);
      case "/" -> new Int(unsigned ? Long.divideUnsigned(a, b) : a / b, unsigned);
      // Unlike C's, PTX's remainder always takes its operands as unsigned.
      case "%" -> new Int(Long.remainderUnsigned(a, b), false);
      case "<<" -> new Int(a << b, left.unsigned());
      case ">>" -> new Int(left.unsigned() ? a >>> b : a >> b, left.unsigned());
      case "&" -> new Int(a & b, unsigned);
      case "|" -> new Int(a | b, unsigned);
      case "^" -> new Int(a ^ b, unsigned);
      case "<" -> truth(order < 0);
      case ">" -> truth(order > 0);
      case "<=" -> truth(order <= 0);
      case ">=" -> truth(order >= 0);
      case "==" -> truth(order == 0);
      case "!=" -> truth(order != 0);
      case "&&" -> truth(a != 0 && b != 0);
      case "||" -> truth(a != 0 || b != 0);
      default -> throw new IllegalArgumentException(operator);
    };
  }

  static Real real(double value) {
    return new Real(Double.doubleToRawLongBits(value), false);
  }

  private static Int truth(boolean value) {
    return new Int(value ? 1 : 0, false);
  }

  private static double toDouble(Expression constant) {
    return constant instanceof Real real
        ? Double.longBitsToDouble(real.doubleBits())
        : (double) ((Int) constant).value();
  }

  private static Int integer(String operator, Expression operand) {
    if (operand instanceof Int value) {
      return value;
    }
    throw needsIntegers(operator);
  }

  private static ArithmeticException needsIntegers(String operator) {
    return new ArithmeticException("the operator " + operator + " takes only integers");
  }
}
