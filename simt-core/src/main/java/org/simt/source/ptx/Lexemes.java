package org.simt.source.ptx;

import java.util.List;
import org.simt.diagnostic.InvalidInputException;
import org.simt.diagnostic.SourceLocation;
import org.simt.diagnostic.spelling.Spelling;

/** The parser's view of the text: what comes next, what must, and how much there has been. */
final class Lexemes {
  private static final int LONGEST_QUOTE = 60;

  private final Lexer lexer;
  private int depth;
  private int statements;
  private int operands;

  Lexemes(String file, String source) {
    lexer = new Lexer(file, source);
  }

  String text() {
    return lexer.text();
  }

  int line() {
    return lexer.line();
  }

  SourceLocation location() {
    return lexer.location();
  }

  boolean at(Lexeme kind) {
    return lexer.lexeme() == kind;
  }

  boolean at(String symbol) {
    return at(Lexeme.SYMBOL) && text().equals(symbol);
  }

  boolean atDirective(String word) {
    return at(Lexeme.DOTTED) && text().equals(word);
  }

  /** Whether a name comes next that is not the constant {@code WARP_SZ}. */
  boolean atIdentifier() {
    return at(Lexeme.NAME) && !text().equals(ConstantParser.WARP_SIZE);
  }

  /** Whether a dotted word follows the last lexeme with no space between them. */
  boolean atSelector() {
    return at(Lexeme.DOTTED) && lexer.attached();
  }

  /** Passes the next lexeme, whatever it is, and returns its text. */
  String next() {
    String text = text();
    lexer.advance();
    return text;
  }

  boolean accept(String symbol) {
    return passIf(at(symbol));
  }

  boolean acceptDirective(String word) {
    return passIf(atDirective(word));
  }

  private boolean passIf(boolean found) {
    if (found) {
      lexer.advance();
    }
    return found;
  }

  void expect(String symbol) {
    if (!accept(symbol)) {
      throw expected("'" + symbol + "'");
    }
  }

  String expect(Lexeme kind, String description) {
    if (!at(kind)) {
      throw expected(description);
    }
    return next();
  }

  /** Reads a whole number from 0 to {@code limit}. */
  long expectNumber(String description, long limit) {
    if (!at(Lexeme.NUMBER) || !(Literals.parse(this) instanceof Expression.Int number)) {
      throw expected(description);
    }
    if (number.value() < 0 || number.value() > limit) {
      throw error(description + " of " + number + " is past the limit of " + limit);
    }
    next();
    return number.value();
  }

  int expectInt(String description) {
    return (int) expectNumber(description, Integer.MAX_VALUE);
  }

  /** Passes a bracketed group without reading it. */
  void skipGroup(String open, String close) {
    skipGroup(open, close, "");
  }

  /** Passes a bracketed group, and says whether a directive stood in it. */
  boolean skipGroup(String open, String close, String directive) {
    boolean found = false;
    SourceLocation opening = location();
    expect(open);
    for (int level = 1; level > 0; next()) {
      if (at(Lexeme.END)) {
        throw unclosed(opening, open, close);
      }
      if (at(open)) {
        level++;
      } else if (at(close)) {
        level--;
      }
      found |= atDirective(directive);
    }
    return found;
  }

  static InvalidInputException unclosed(SourceLocation opening, String open, String close) {
    return new InvalidInputException(
        opening, "this '" + open + "' has no '" + close + "'; is the file cut short?");
  }

  void enter() {
    if (++depth > Limits.NESTING) {
      throw error("nesting is deeper than the limit of " + Limits.NESTING);
    }
  }

  void leave() {
    depth--;
  }

  void countStatement() {
    if (++statements > Limits.STATEMENTS) {
      throw tooLarge(Limits.STATEMENTS + " statements");
    }
  }

  void countOperand() {
    if (++operands > Limits.OPERANDS) {
      throw tooLarge(Limits.OPERANDS + " operands and initial values");
    }
  }

  private InvalidInputException tooLarge(String limit) {
    return error("the module is past the limit of " + limit + "; split it into several");
  }

  InvalidInputException expected(String description) {
    return error("expected " + description + " but found " + quote());
  }

  InvalidInputException unknownDirective(String where, List<String> known) {
    if (!at(Lexeme.DOTTED)) {
      return expected("a directive such as " + known.get(0));
    }
    return error(quote() + " cannot stand " + where + Spelling.suggest("." + text(), known));
  }

  /** The next lexeme as a message shows it. */
  String quote() {
    String shown =
        text().length() > LONGEST_QUOTE ? text().substring(0, LONGEST_QUOTE) + "..." : text();
    return switch (lexer.lexeme()) {
      case END -> "the end of the file";
      case STRING -> "a string";
      case DOTTED -> "'." + shown + "'";
      case NAME, NUMBER, SYMBOL -> "'" + shown + "'";
    };
  }

  InvalidInputException error(String message) {
    return lexer.error(message);
  }
}
