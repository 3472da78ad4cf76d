package org.simt.source.ptx;

import org.simt.diagnostic.InvalidInputException;
import org.simt.diagnostic.SourceLocation;

/** Reads a constant expression, with C's precedence, and folds it to a number. */
final class ConstantParser {
  static final String WARP_SIZE = "WARP_SZ";

  private static final int NO_OPERATOR = 0;

  private final Lexemes lexemes;

  ConstantParser(Lexemes lexemes) {
    this.lexemes = lexemes;
  }

  Expression constant() {
    return after("+");
  }

  /** Reads the rest of an expression whose leading unary operator has been passed. */
  Expression after(String operator) {
    SourceLocation start = lexemes.location();
    try {
      return conditional(binary(ConstantArithmetic.unary(operator, unary()), NO_OPERATOR));
    } catch (ArithmeticException e) {
      throw new InvalidInputException(start, String.valueOf(e.getMessage()));
    }
  }

  long integer() {
    SourceLocation start = lexemes.location();
    if (constant() instanceof Expression.Int number) {
      return number.value();
    }
    throw new InvalidInputException(start, "expected an integer but found a real number");
  }

  /** Reads the {@code +4} or {@code -4} after a name, if there is one. */
  long offset() {
    return lexemes.at("+") || lexemes.at("-") ? integer() : 0;
  }

  private Expression conditional(Expression condition) {
    if (!lexemes.accept("?")) {
      return condition;
    }
    lexemes.enter();
    Expression ifTrue = constant();
    lexemes.expect(":");
    Expression ifFalse = constant();
    lexemes.leave();
    return ConstantArithmetic.choose(condition, ifTrue, ifFalse);
  }

  /** Folds into {@code first} every operator that binds more tightly than {@code floor}. */
  private Expression binary(Expression first, int floor) {
    Expression result = first;
    for (int level = precedence(); level > floor; level = precedence()) {
      String operator = lexemes.next();
      result = ConstantArithmetic.binary(operator, result, binary(unary(), level));
    }
    return result;
  }

  private int precedence() {
    if (!lexemes.at(Lexeme.SYMBOL)) {
      return NO_OPERATOR;
    }
    return switch (lexemes.text()) {
      case "||" -> 1;
      case "&&" -> 2;
      case "|" -> 3;
      case "^" -> 4;
      case "&" -> 5;
      case "==", "!=" -> 6;
      case "<", ">", "<=", ">=" -> 7;
      case "<<", ">>" -> 8;
      case "+", "-" -> 9;
      case "*", "/", "%" -> 10;
      default -> NO_OPERATOR;
    };
  }

  private Expression unary() {
    if (lexemes.at(Lexeme.NUMBER)) {
      Expression number = Literals.parse(lexemes);
      lexemes.next();
      return number;
    }
    if (lexemes.at(Lexeme.NAME) && lexemes.text().equals(WARP_SIZE)) {
      lexemes.next();
      return new Expression.Int(32, false);
    }
    lexemes.enter();
    Expression result = lexemes.accept("(") ? parenthesised() : prefixed();
    lexemes.leave();
    return result;
  }

  private Expression prefixed() {
    if (!lexemes.at("+") && !lexemes.at("-") && !lexemes.at("!") && !lexemes.at("~")) {
      throw lexemes.expected("a value");
    }
    String operator = lexemes.next();
    return ConstantArithmetic.unary(operator, unary());
  }

  private Expression parenthesised() {
    if (lexemes.atDirective("s64") || lexemes.atDirective("u64")) {
      String cast = "(." + lexemes.next() + ")";
      lexemes.expect(")");
      return ConstantArithmetic.unary(cast, unary());
    }
    Expression inner = constant();
    lexemes.expect(")");
    return inner;
  }
}
