package org.simt.source.ptx;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.simt.diagnostic.InvalidInputException;
import org.simt.diagnostic.SourceLocation;
import org.simt.diagnostic.spelling.Spelling;

/** Reads the declarations of variables, registers and parameters. */
final class DeclarationParser {
  private static final int LARGEST_ALIGNMENT_BYTES = 1 << 20;

  private static final Map<String, StateSpace> SPACES =
      Map.of(
          "reg", StateSpace.REG,
          "param", StateSpace.PARAM,
          "local", StateSpace.LOCAL,
          "shared", StateSpace.SHARED,
          "const", StateSpace.CONST,
          "global", StateSpace.GLOBAL);

  private static final Map<String, DataType> TYPES = new HashMap<>();

  static {
    for (DataType type : DataType.values()) {
      TYPES.put(type.toString(), type);
    }
  }

  /** What the names of one declaration have in common. */
  private record Kind(
      StateSpace space,
      DataType type,
      int vectorLength,
      int alignmentBytes,
      Linkage linkage,
      boolean managed) {
    boolean external() {
      return linkage == Linkage.EXTERN;
    }
  }

  private final Lexemes lexemes;

  DeclarationParser(Lexemes lexemes) {
    this.lexemes = lexemes;
  }

  /** Whether a state space comes next, or the alignment that may stand before one. */
  boolean atDeclaration() {
    return atSpace() || lexemes.atDirective("align");
  }

  private boolean atSpace() {
    return lexemes.at(Lexeme.DOTTED) && SPACES.containsKey(lexemes.text());
  }

  /**
   * Reads {@code .visible} and its like. With {@code .extern} among them, the rest do not count.
   */
  Linkage linkage() {
    Linkage linkage = Linkage.LOCAL;
    while (lexemes.atDirective("extern")
        || lexemes.atDirective("visible")
        || lexemes.atDirective("weak")
        || lexemes.atDirective("common")) {
      Linkage word = Linkage.valueOf(lexemes.next().toUpperCase(Locale.ROOT));
      linkage = linkage == Linkage.LOCAL || word.compareTo(linkage) < 0 ? word : linkage;
    }
    return linkage;
  }

  /** Reads one declaration and its semicolon: {@code .reg .b32 a, b, %r<4>;}. */
  List<Variable> variables(Linkage linkage) {
    Kind kind = kind(linkage);
    List<Variable> variables = new ArrayList<>();
    do {
      variables.add(variable(kind));
    } while (lexemes.accept(","));
    lexemes.expect(";");
    return variables;
  }

  /** Reads a list of parameters in parentheses, if one comes next. */
  List<Variable> parameters() {
    if (!lexemes.accept("(") || lexemes.accept(")")) {
      return List.of();
    }
    List<Variable> parameters = new ArrayList<>();
    do {
      if (!lexemes.atDirective("param") && !lexemes.atDirective("reg")) {
        throw lexemes.expected("a parameter, which starts with .param or .reg,");
      }
      parameters.add(variable(kind(Linkage.LOCAL)));
    } while (lexemes.accept(","));
    lexemes.expect(")");
    return List.copyOf(parameters);
  }

  /** Passes any attributes, and says whether {@code .managed} was among them. */
  boolean attributes() {
    return lexemes.acceptDirective("attribute") && lexemes.skipGroup("(", ")", "managed");
  }

  private Kind kind(Linkage linkage) {
    if (lexemes.acceptDirective("tex")) {
      type(); // The first versions of PTX declare a texture as .tex .u32.
      return new Kind(
          StateSpace.GLOBAL, DataType.TEXREF, 1, DataType.TEXREF.bytes(), linkage, false);
    }
    int alignmentBytes = alignment();
    StateSpace space = lexemes.at(Lexeme.DOTTED) ? SPACES.get(lexemes.text()) : null;
    if (space == null) {
      throw lexemes.expected("a state space such as .global");
    }
    lexemes.next();
    if (space == StateSpace.CONST && lexemes.at("[")) {
      lexemes.skipGroup("[", "]"); // Early PTX numbers the banks.
    }
    boolean managed = attributes();
    alignmentBytes = Math.max(alignmentBytes, alignment());
    managed |= attributes();
    int vectorLength = 1;
    if (lexemes.atDirective("v2") || lexemes.atDirective("v4")) {
      vectorLength = lexemes.next().charAt(1) - '0';
    }
    SourceLocation place = lexemes.location();
    DataType type = type();
    if (type == DataType.PRED && (space != StateSpace.REG || vectorLength > 1)) {
      throw new InvalidInputException(place, "a .pred must be one register; store it as a .b32");
    }
    if (type.bytes() * vectorLength > DataType.B128.bytes()) {
      throw new InvalidInputException(place, "a vector has at most 128 bits");
    }
    skipPointee();
    alignmentBytes = Math.max(alignmentBytes, alignment());
    int naturalBytes = type.bytes() * vectorLength;
    return new Kind(
        space, type, vectorLength, Math.max(alignmentBytes, naturalBytes), linkage, managed);
  }

  /** The space and alignment after {@code .ptr} are promises about what is pointed to. */
  private void skipPointee() {
    if (lexemes.acceptDirective("ptr")) {
      if (atSpace()) {
        lexemes.next();
      }
      alignment();
    }
  }

  private int alignment() {
    if (!lexemes.acceptDirective("align")) {
      return 0;
    }
    SourceLocation start = lexemes.location();
    int bytes = (int) lexemes.expectNumber("an alignment", LARGEST_ALIGNMENT_BYTES);
    if (Integer.bitCount(bytes) != 1) {
      throw new InvalidInputException(start, "an alignment must be a power of two, not " + bytes);
    }
    return bytes;
  }

  private DataType type() {
    if (!lexemes.at(Lexeme.DOTTED)) {
      throw lexemes.expected("a type such as .b32");
    }
    DataType type = TYPES.get(lexemes.text());
    if (type == null) {
      if (lexemes.text().matches("bf16(x2)?|tf32")) {
        throw lexemes.error(
            "only instructions have the type " + lexemes.quote() + "; declare a .b16 or .b32");
      }
      List<String> known = Arrays.stream(DataType.values()).map(each -> "." + each).toList();
      throw lexemes.error(
          "unknown type " + lexemes.quote() + Spelling.suggest("." + lexemes.text(), known));
    }
    lexemes.next();
    return type;
  }

  private Variable variable(Kind kind) {
    lexemes.countStatement();
    SourceLocation start = lexemes.location();
    String name = lexemes.expect(Lexeme.NAME, "a name");
    int range = 0;
    if (lexemes.accept("<")) {
      range = (int) lexemes.expectNumber("a register count", Limits.REGISTERS);
      lexemes.expect(">");
    }
    List<Long> dimensions = dimensions();
    Expression initializer = initializer(kind);
    if (!dimensions.isEmpty()
        && dimensions.get(0) == 0
        && initializer instanceof Expression.Vector values) {
      dimensions.set(0, (long) values.elements().size());
    }
    checkSize(name, kind, dimensions, start);
    return new Variable(
        name,
        kind.space(),
        kind.type(),
        kind.vectorLength(),
        kind.alignmentBytes(),
        List.copyOf(dimensions),
        range,
        kind.linkage(),
        kind.managed(),
        initializer,
        start.line());
  }

  private List<Long> dimensions() {
    List<Long> dimensions = new ArrayList<>();
    while (lexemes.accept("[")) {
      if (dimensions.size() == Limits.SUFFIXES) {
        throw lexemes.error("an array has at most " + Limits.SUFFIXES + " dimensions");
      }
      boolean unsized = dimensions.isEmpty() && lexemes.at("]");
      dimensions.add(unsized ? 0 : new ConstantParser(lexemes).integer());
      lexemes.expect("]");
    }
    return dimensions;
  }

  private @Nullable Expression initializer(Kind kind) {
    if (!lexemes.at("=")) {
      return null;
    }
    if (kind.space() != StateSpace.GLOBAL && kind.space() != StateSpace.CONST) {
      throw lexemes.error("only .global and .const variables can have an initial value");
    }
    if (kind.external()) {
      throw lexemes.error("an .extern variable cannot have an initial value");
    }
    lexemes.next();
    if (kind.type().opaque()) {
      lexemes.skipGroup("{", "}");
      return null;
    }
    return new InitializerParser(lexemes).initializer();
  }

  private static void checkSize(
      String name, Kind kind, List<Long> dimensions, SourceLocation start) {
    long bytes = (long) kind.type().bytes() * kind.vectorLength();
    for (long dimension : dimensions) {
      if (dimension == 0 && !kind.external() && kind.space() != StateSpace.PARAM) {
        throw new InvalidInputException(
            start, name + " has no size; give it one, or make it .extern");
      }
      if (dimension < 0) {
        throw new InvalidInputException(start, name + " has a negative size");
      }
      if (dimension > Limits.VARIABLE_BYTES / bytes) {
        throw new InvalidInputException(
            start, name + " is larger than the limit of " + (Limits.VARIABLE_BYTES >> 30) + " GiB");
      }
      bytes *= Math.max(1, dimension);
    }
  }
}
