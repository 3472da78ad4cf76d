package org.simt.source.link;

import java.util.ArrayList;
import java.util.List;

/**
 * Reads the names of the Itanium C++ ABI, which nvcc and clang give to kernels and variables. It
 * knows namespaces, templates and the types that parameters have. Where it meets more, such as a
 * lambda or an expression, it gives the part of the name that it has read.
 */
final class Demangler {
  private static final String BUILTIN_CODES = "vbcahstijlmxynofdewz";
  private static final String[] BUILTINS = {
    "void",
    "bool",
    "char",
    "signed char",
    "unsigned char",
    "short",
    "unsigned short",
    "int",
    "unsigned int",
    "long",
    "unsigned long",
    "long long",
    "unsigned long long",
    "__int128",
    "unsigned __int128",
    "float",
    "double",
    "long double",
    "wchar_t",
    "..."
  };

  /** Back-references can double the text at every step, and types nest. */
  private static final int LONGEST_TEXT = 4096;

  private static final int DEEPEST_TYPE = 64;

  private static final class Unreadable extends Exception {
    private static final long serialVersionUID = 1;
  }

  private final String symbol;
  private final List<String> substitutions = new ArrayList<>();
  private List<String> templateParameters = List.of();
  private int position = 2;
  private int depth;

  private String name = "";
  private String templateArguments = "";

  private Demangler(String symbol) {
    this.symbol = symbol;
  }

  static SourceName demangle(String symbol) {
    if (!symbol.startsWith("_Z")) {
      return new SourceName(symbol, "", "");
    }
    Demangler reader = new Demangler(symbol);
    try {
      String parameters = reader.encoding();
      return new SourceName(reader.name, reader.templateArguments, parameters);
    } catch (Unreadable e) {
      return new SourceName(
          reader.name.isEmpty() ? symbol : reader.name, reader.templateArguments, "");
    }
  }

  /** Reads the symbol's name into the fields, and returns its parameters. */
  private String encoding() throws Unreadable {
    if (accept('Z')) {
      return localVariable();
    }
    qualifiedName(true);
    if (position == symbol.length()) {
      return "";
    }
    if (!templateArguments.isEmpty()) {
      type(); // A template's return type is part of its name.
    }
    List<String> parameters = new ArrayList<>();
    while (position < symbol.length() && peek() != 'E') {
      parameters.add(type());
    }
    return parameters.equals(List.of("void")) ? "()" : '(' + join(parameters) + ')';
  }

  /** A static variable of a function. */
  private String localVariable() throws Unreadable {
    descend();
    encoding();
    String function = name;
    name = "";
    templateArguments = "";
    next();
    name = function + "::" + identifier();
    return "";
  }

  /**
   * Reads a name with its scopes and template arguments.
   *
   * @param own whether it is the symbol's, and not the name of a type within it
   */
  private String qualifiedName(boolean own) throws Unreadable {
    boolean nested = accept('N');
    if (nested) {
      accept('K');
    }
    String text = "";
    boolean more = true;
    while (more) {
      boolean reference = peek() == 'S' || peek() == 'T';
      boolean arguments = accept('I');
      if (arguments) {
        text = withArguments(text, own);
      } else {
        text = reference ? reference() : (text.isEmpty() ? "" : text + "::") + identifier();
        if (own) {
          name = text;
          templateArguments = "";
        }
      }
      more = nested ? !accept('E') : !arguments && (peek() == 'I' || text.equals("std"));
      if (!reference && (more || !own)) {
        remember(text);
      }
    }
    return text;
  }

  private String withArguments(String template, boolean own) throws Unreadable {
    List<String> arguments = argumentsUpToEnd();
    String text = '<' + join(arguments) + '>';
    if (own) {
      templateParameters = arguments;
      templateArguments = text;
    }
    return template + text;
  }

  private List<String> argumentsUpToEnd() throws Unreadable {
    descend();
    List<String> arguments = new ArrayList<>();
    while (!accept('E')) {
      if (accept('J')) {
        arguments.add(join(argumentsUpToEnd()));
      } else {
        arguments.add(accept('L') ? literal() : type());
      }
    }
    depth--;
    return arguments;
  }

  private String literal() throws Unreadable {
    String type = type();
    String value = (accept('n') ? "-" : "") + digits();
    if (!accept('E')) {
      throw new Unreadable();
    }
    return type.equals("bool") ? String.valueOf(!value.equals("0")) : value;
  }

  private String type() throws Unreadable {
    int builtin = BUILTIN_CODES.indexOf(peek());
    if (builtin >= 0) {
      position++;
      return BUILTINS[builtin];
    }
    descend();
    String type =
        switch (peek()) {
          case 'P' -> derived("*");
          case 'R' -> derived("&");
          case 'O' -> derived("&&");
          case 'K', 'V', 'r' -> qualifiedType();
          case 'T' -> templateParameter();
          default -> qualifiedName(false);
        };
    depth--;
    return type;
  }

  private String derived(String suffix) throws Unreadable {
    position++;
    return remember(type() + suffix);
  }

  private String qualifiedType() throws Unreadable {
    accept('r');
    String volatility = accept('V') ? " volatile" : "";
    String constness = accept('K') ? " const" : "";
    return remember(type() + constness + volatility);
  }

  private String templateParameter() throws Unreadable {
    position++;
    return remember(indexed(templateParameters, 10));
  }

  private String reference() throws Unreadable {
    if (peek() == 'T') {
      return templateParameter();
    }
    position++;
    return accept('t') ? "std" : indexed(substitutions, 36);
  }

  /** An index is {@code _} for the first entry, {@code 0_} for the second, and so on. */
  private String indexed(List<String> entries, int radix) throws Unreadable {
    int index = -1;
    while (!accept('_')) {
      int digit = Character.digit(next(), radix);
      if (digit < 0 || index >= entries.size()) {
        throw new Unreadable();
      }
      index = Math.max(0, index) * radix + digit;
    }
    if (index + 1 >= entries.size()) {
      throw new Unreadable();
    }
    return entries.get(index + 1);
  }

  private String identifier() throws Unreadable {
    accept('L'); // Marks a static name.
    String digits = digits();
    if (digits.length() > 4 || position + Integer.parseInt(digits) > symbol.length()) {
      throw new Unreadable();
    }
    int start = position;
    position += Integer.parseInt(digits);
    String identifier = symbol.substring(start, position);
    return identifier.startsWith("_GLOBAL__N") ? "(anonymous namespace)" : identifier;
  }

  private String digits() throws Unreadable {
    int start = position;
    while (peek() >= '0' && peek() <= '9') {
      position++;
    }
    if (position == start) {
      throw new Unreadable();
    }
    return symbol.substring(start, position);
  }

  private String remember(String text) throws Unreadable {
    if (text.length() > LONGEST_TEXT) {
      throw new Unreadable();
    }
    substitutions.add(text);
    return text;
  }

  private static String join(List<String> parts) throws Unreadable {
    if (parts.stream().mapToInt(String::length).sum() > LONGEST_TEXT) {
      throw new Unreadable();
    }
    return String.join(", ", parts);
  }

  private void descend() throws Unreadable {
    if (++depth > DEEPEST_TYPE) {
      throw new Unreadable();
    }
  }

  private char peek() {
    return position < symbol.length() ? symbol.charAt(position) : '\0';
  }

  private char next() throws Unreadable {
    if (position >= symbol.length()) {
      throw new Unreadable();
    }
    return symbol.charAt(position++);
  }

  private boolean accept(char code) {
    boolean found = peek() == code;
    if (found) {
      position++;
    }
    return found;
  }
}
