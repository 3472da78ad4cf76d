package org.simt.source.ptx;

import java.util.ArrayList;
import java.util.List;
import org.simt.diagnostic.InvalidInputException;
import org.simt.diagnostic.SourceLocation;

/** Reads what follows the {@code =} of a variable. */
final class InitializerParser {
  private final Lexemes lexemes;
  private final ConstantParser constants;

  InitializerParser(Lexemes lexemes) {
    this.lexemes = lexemes;
    this.constants = new ConstantParser(lexemes);
  }

  Expression initializer() {
    lexemes.countOperand();
    if (lexemes.accept("{")) {
      return braced();
    }
    SourceLocation start = lexemes.location();
    Expression value = value();
    return lexemes.accept("(") ? masked(value, start) : value;
  }

  private Expression braced() {
    lexemes.enter();
    List<Expression> elements = new ArrayList<>();
    if (!lexemes.at("}")) {
      do {
        elements.add(initializer());
      } while (lexemes.accept(","));
    }
    lexemes.expect("}");
    lexemes.leave();
    return new Expression.Vector(List.copyOf(elements));
  }

  private Expression value() {
    if (!lexemes.atIdentifier()) {
      return constants.constant();
    }
    String name = lexemes.next();
    if (name.equals("generic") && lexemes.accept("(")) {
      String variable = lexemes.expect(Lexeme.NAME, "a variable");
      lexemes.expect(")");
      return new Expression.Generic(variable, constants.offset());
    }
    long offset = constants.offset();
    return offset == 0 ? new Expression.Name(name) : new Expression.Offset(name, offset);
  }

  /** Compilers spread a pointer in a packed struct over bytes with {@code 0xFF00(pointer)}. */
  private Expression masked(Expression mask, SourceLocation start) {
    long bits = mask instanceof Expression.Int number ? number.value() : 0;
    int index = Long.numberOfTrailingZeros(bits) / Byte.SIZE;
    if (bits != 0xFFL << (index * Byte.SIZE)) {
      throw new InvalidInputException(start, "a mask must select one byte, as 0xFF00 does");
    }
    Expression value = value();
    lexemes.expect(")");
    return new Expression.ByteOf(index, value);
  }
}
