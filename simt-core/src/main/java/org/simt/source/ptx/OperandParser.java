package org.simt.source.ptx;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Reads the operands of instructions. */
final class OperandParser {
  private static final Expression SINK = new Expression.Sink();

  private final Lexemes lexemes;
  private final ConstantParser constants;
  private final Map<String, Expression.Name> names = new HashMap<>();

  OperandParser(Lexemes lexemes) {
    this.lexemes = lexemes;
    this.constants = new ConstantParser(lexemes);
  }

  /**
   * Reads operands with commas between them.
   *
   * @param call whether parentheses hold a list, as in {@code call}, and not a constant
   */
  List<Expression> operands(boolean call) {
    List<Expression> operands = new ArrayList<>();
    do {
      lexemes.countOperand();
      if (call && lexemes.accept("(")) {
        operands.add(new Expression.Arguments(lexemes.accept(")") ? List.of() : listUpTo(")")));
      } else {
        Expression first = operand();
        operands.add(lexemes.accept("|") ? new Expression.Pair(first, operand()) : first);
      }
    } while (lexemes.accept(","));
    return List.copyOf(operands);
  }

  /** Reads what follows the {@code @} of a guarded instruction. */
  Expression guard() {
    boolean negated = lexemes.accept("!");
    String predicate = lexemes.expect(Lexeme.NAME, "a predicate");
    return negated ? new Expression.Not(predicate) : name(predicate);
  }

  private List<Expression> listUpTo(String close) {
    lexemes.enter();
    List<Expression> elements = operands(false);
    lexemes.expect(close);
    lexemes.leave();
    return elements;
  }

  private Expression operand() {
    if (lexemes.atIdentifier()) {
      return named();
    }
    if (lexemes.accept("[")) {
      return address();
    }
    if (lexemes.accept("{")) {
      return new Expression.Vector(listUpTo("}"));
    }
    if (lexemes.accept("!")) {
      return lexemes.atIdentifier() ? new Expression.Not(lexemes.next()) : constants.after("!");
    }
    if (lexemes.accept("-")) {
      return lexemes.atIdentifier() ? new Expression.Negated(named()) : constants.after("-");
    }
    return constants.constant();
  }

  private Expression named() {
    String name = lexemes.next();
    if (name.equals("_")) {
      return SINK;
    }
    if (lexemes.atSelector()) {
      return new Expression.Component(name, lexemes.next());
    }
    if (lexemes.accept("[")) {
      String register = lexemes.atIdentifier() ? lexemes.next() : null;
      long index = register == null ? constants.integer() : constants.offset();
      lexemes.expect("]");
      return new Expression.Element(name, register, index);
    }
    long offset = constants.offset();
    return offset == 0 ? name(name) : new Expression.Offset(name, offset);
  }

  private Expression address() {
    String base = lexemes.atIdentifier() ? lexemes.next() : null;
    if (base != null && lexemes.at("-")) {
      throw lexemes.error("write a negative offset with +-, as in [" + base + "+-4]");
    }
    long offset = base == null ? constants.integer() : constants.offset();
    if (base != null && lexemes.accept(",")) {
      List<Expression> parts = new ArrayList<>();
      parts.add(offset == 0 ? name(base) : new Expression.Offset(base, offset));
      parts.addAll(listUpTo("]"));
      return new Expression.Coordinates(List.copyOf(parts));
    }
    lexemes.expect("]");
    lexemes.acceptDirective("unified");
    return new Expression.Address(base, offset);
  }

  private Expression name(String name) {
    return names.computeIfAbsent(name, Expression.Name::new);
  }
}
