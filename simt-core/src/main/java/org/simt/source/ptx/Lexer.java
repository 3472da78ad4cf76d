package org.simt.source.ptx;

import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.simt.diagnostic.InvalidInputException;
import org.simt.diagnostic.SourceLocation;

/** Cuts PTX text into lexemes. It holds only the current one. */
final class Lexer {
  private static final String SYMBOLS = ",;[]{}()+-*/%<>=!~&|^?:@";
  private static final String[] PAIRS = {"<<", ">>", "<=", ">=", "==", "!=", "&&", "||"};
  private static final int SIGNATURE_LENGTH = 16;
  private static final char BYTE_ORDER_MARK = '\uFEFF';
  private static final char DOS_END_OF_FILE = 0x1A;

  /** What the C preprocessor leaves behind. Messages still count the lines of the file itself. */
  private static final Pattern LINE_MARKER = Pattern.compile("#[ \\t]*(line[ \\t]+)?\\d+[ \\t]+\"");

  /**
   * A line comment that starts so holds an instruction of the simulator's own, such as the index
   * check of a Java kernel. Being a comment, it leaves the PTX valid for a real GPU.
   */
  private static final String PSEUDO_INSTRUCTION = "//@simt.";

  private final String file;
  private final String source;

  /** Equal words share one string, which keeps the tree of a large module small. */
  private final Map<String, String> words = new HashMap<>();

  private int position;
  private int line = 1;
  private int lineStart;

  private Lexeme lexeme = Lexeme.END;
  private String text = "";
  private int start;
  private boolean attached;

  Lexer(String file, String source) {
    this.file = file;
    this.source = source;
    if (charAt(0) == BYTE_ORDER_MARK) {
      position = 1;
      lineStart = 1;
    }
    if (source.lastIndexOf('\0', SIGNATURE_LENGTH) >= 0) {
      throw error("this is a binary file, or text in UTF-16; save PTX as ASCII or UTF-8");
    }
    advance();
  }

  Lexeme lexeme() {
    return lexeme;
  }

  String text() {
    return text;
  }

  int line() {
    return line;
  }

  /** Whether nothing stands between the last lexeme and this one. */
  boolean attached() {
    return attached;
  }

  SourceLocation location() {
    return SourceLocation.of(file, line, start - lineStart + 1);
  }

  /** Moves to the next lexeme. */
  void advance() {
    int previousEnd = position;
    skipBlanks();
    start = position;
    attached = start == previousEnd;
    char c = charAt(position);
    if (position >= source.length()) {
      lexeme = Lexeme.END;
      text = "";
    } else if (isDigit(c) || (c == '.' && isDigit(charAt(position + 1)) && !continuesWord())) {
      scanNumber();
    } else if (c == '.' && isWordPart(charAt(position + 1))) {
      scanDotted();
    } else if (isWordPart(c) || (c == '%' && isWordPart(charAt(position + 1)))) {
      position++;
      skipWord();
      finish(Lexeme.NAME, start);
    } else if (c == '"') {
      scanString();
    } else {
      scanSymbol(c);
    }
  }

  /** Tells the {@code .2d} of {@code tex.2d} from the number {@code .25}. */
  private boolean continuesWord() {
    return attached && (lexeme == Lexeme.NAME || lexeme == Lexeme.DOTTED);
  }

  private void skipBlanks() {
    while (true) {
      char c = charAt(position);
      if (c == ' ' || c == '\t' || c == '\n' || c == '\r' || c == '\f' || c == DOS_END_OF_FILE) {
        skipCharacter();
      } else if (c == '/' && source.startsWith(PSEUDO_INSTRUCTION, position)) {
        position += PSEUDO_INSTRUCTION.indexOf('s');
      } else if ((c == '/' && charAt(position + 1) == '/')
          || (c == '@' && source.startsWith("@@DWARF", position))
          || (c == '#'
              && LINE_MARKER.matcher(source).region(position, source.length()).lookingAt())) {
        while (position < source.length() && !isLineEnd(source.charAt(position))) {
          position++;
        }
      } else if (c == '/' && charAt(position + 1) == '*') {
        skipBlockComment();
      } else {
        return;
      }
    }
  }

  private void skipBlockComment() {
    int end = source.indexOf("*/", position + 2);
    if (end < 0) {
      start = position;
      throw error("this comment never ends; close it with */");
    }
    while (position < end + 2) {
      skipCharacter();
    }
  }

  private void skipCharacter() {
    char c = source.charAt(position++);
    if (c == '\n' || (c == '\r' && charAt(position) != '\n')) {
      line++;
      lineStart = position;
    }
  }

  private void skipWord() {
    while (isWordPart(charAt(position))) {
      position++;
    }
  }

  private void scanDotted() {
    position++;
    skipWord();
    while (charAt(position) == ':' && charAt(position + 1) == ':') {
      position += 2;
      skipWord();
    }
    finish(Lexeme.DOTTED, start + 1);
  }

  /** Takes all that could belong to a number; {@link Literals} says whether it is one. */
  private void scanNumber() {
    boolean decimal = charAt(position) != '0' || "xXfFdD".indexOf(charAt(position + 1)) < 0;
    while (true) {
      char c = charAt(position);
      boolean exponentSign =
          decimal && (c == '+' || c == '-') && "eE".indexOf(charAt(position - 1)) >= 0;
      if (!isWordPart(c) && c != '.' && !exponentSign) {
        break;
      }
      position++;
    }
    finish(Lexeme.NUMBER, start);
  }

  /** Compilers write the bytes of a non-ASCII path as octal escapes. */
  private void scanString() {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    position++;
    while (charAt(position) != '"') {
      if (position >= source.length() || isLineEnd(charAt(position))) {
        throw error("this string never ends; close it with \" on the same line");
      }
      checkLength();
      if (charAt(position) == '\\' && isOctalEscape()) {
        bytes.write(Integer.parseInt(source, position + 1, position + 4, 8));
        position += 4;
        continue;
      }
      if (charAt(position) == '\\' && "\\\"".indexOf(charAt(position + 1)) >= 0) {
        position++;
      }
      int codePoint = source.codePointAt(position);
      bytes.writeBytes(Character.toString(codePoint).getBytes(StandardCharsets.UTF_8));
      position += Character.charCount(codePoint);
    }
    position++;
    lexeme = Lexeme.STRING;
    text = bytes.toString(StandardCharsets.UTF_8);
  }

  private boolean isOctalEscape() {
    for (int i = position + 1; i <= position + 3; i++) {
      if (charAt(i) < '0' || charAt(i) > '7') {
        return false;
      }
    }
    return true;
  }

  private void scanSymbol(char c) {
    if (SYMBOLS.indexOf(c) < 0) {
      throw unexpectedCharacter(c);
    }
    position++;
    if ("<>=&|".indexOf(charAt(position)) >= 0) {
      for (String pair : PAIRS) {
        if (source.startsWith(pair, start)) {
          position++;
        }
      }
    }
    finish(Lexeme.SYMBOL, start);
  }

  private InvalidInputException unexpectedCharacter(char c) {
    if (c == '#') {
      return error("preprocessor directives are not PTX; run the file through cpp -P first");
    }
    String shown =
        c > ' ' && c < 0x7F
            ? "'" + c + "'"
            : String.format(Locale.ROOT, "U+%04X", source.codePointAt(position));
    return error("unexpected character " + shown + "; outside comments and strings, PTX is ASCII");
  }

  private void finish(Lexeme kind, int from) {
    checkLength();
    String word = source.substring(from, position);
    String earlier = words.putIfAbsent(word, word);
    lexeme = kind;
    text = earlier == null ? word : earlier;
  }

  private void checkLength() {
    if (position - start > Limits.TOKEN_LENGTH) {
      throw error("this word is longer than the limit of " + Limits.TOKEN_LENGTH + " characters");
    }
  }

  InvalidInputException error(String message) {
    return new InvalidInputException(location(), message);
  }

  private char charAt(int index) {
    return index < source.length() ? source.charAt(index) : '\0';
  }

  private static boolean isLineEnd(char c) {
    return c == '\n' || c == '\r';
  }

  private static boolean isDigit(char c) {
    return c >= '0' && c <= '9';
  }

  private static boolean isWordPart(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || isDigit(c) || c == '_' || c == '$';
  }
}
