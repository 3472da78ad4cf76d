package org.simt.source.ptx;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.simt.diagnostic.InvalidInputException;
import org.simt.diagnostic.SourceLocation;

/**
 * Parses a PTX module, in time and memory that grow with its length. Malformed text, and text past
 * one of the {@link Limits}, gets an {@link InvalidInputException} with its line and column.
 */
public final class PtxParser {
  private static final List<String> DIRECTIVES =
      List.of(
          ".entry",
          ".func",
          ".global",
          ".const",
          ".shared",
          ".visible",
          ".extern",
          ".weak",
          ".common",
          ".alias",
          ".pragma",
          ".file",
          ".section",
          ".target",
          ".address_size");

  private static final List<String> TUNING_DIRECTIVES =
      List.of(
          ".maxntid",
          ".reqntid",
          ".minnctapersm",
          ".maxnctapersm",
          ".maxnreg",
          ".noreturn",
          ".reqnctapercluster",
          ".explicitcluster",
          ".maxclusterrank",
          ".blocksareclusters",
          ".abi_preserve",
          ".abi_preserve_control",
          ".local_maxnreg",
          ".pragma");

  private final String name;
  private final Lexemes lexemes;
  private final LineTable lines;
  private final DeclarationParser declarations;
  private final BodyParser bodies;

  private final List<String> targets = new ArrayList<>();
  private final Set<String> pragmas = new LinkedHashSet<>();
  private final Map<String, Variable> variables = new LinkedHashMap<>();
  private final Map<String, Function> functions = new LinkedHashMap<>();
  private final Map<String, String> aliases = new HashMap<>();

  private PtxParser(String name, String source) {
    this.name = name;
    this.lexemes = new Lexemes(name, source);
    this.lines = new LineTable(name, source);
    this.declarations = new DeclarationParser(lexemes);
    this.bodies = new BodyParser(lexemes, lines);
  }

  /** Parses PTX text. Messages and locations call it {@code name}. */
  public static PtxModule parse(String name, String source) {
    checkSize(name, source.length());
    return new PtxParser(name, source).module();
  }

  /** Returns the text of a PTX file. */
  public static String read(Path file) {
    try (InputStream in = Files.newInputStream(file)) {
      return read(file.toString(), in);
    } catch (NoSuchFileException e) {
      throw new InvalidInputException(file + ": no such file", e);
    } catch (IOException e) {
      throw new InvalidInputException(file + ": cannot be read: " + e.getMessage(), e);
    }
  }

  /** Returns the PTX text in a stream. Comments may be in any encoding that extends ASCII. */
  public static String read(String name, InputStream in) throws IOException {
    byte[] bytes = in.readNBytes(Limits.FILE_BYTES + 1);
    checkSize(name, bytes.length);
    return new String(bytes, StandardCharsets.UTF_8);
  }

  private static void checkSize(String name, int bytes) {
    if (bytes > Limits.FILE_BYTES) {
      throw new InvalidInputException(
          name + ": larger than the limit of " + (Limits.FILE_BYTES >> 20) + " MiB for PTX");
    }
  }

  private PtxModule module() {
    if (!lexemes.acceptDirective("version")) {
      throw lexemes.expected(".version, with which PTX starts,");
    }
    String version = lexemes.expect(Lexeme.NUMBER, "a version such as 9.0");
    if (!lexemes.atDirective("target")) {
      throw lexemes.expected(".target after .version");
    }
    while (!lexemes.at(Lexeme.END)) {
      directive();
    }
    return new PtxModule(
        name,
        version,
        List.copyOf(targets),
        List.copyOf(variables.values()),
        List.copyOf(functions.values()),
        Map.copyOf(aliases));
  }

  private void directive() {
    if (lexemes.acceptDirective("target")) {
      targets.addAll(bodies.list(Lexeme.NAME, "a target such as sm_90"));
    } else if (lexemes.acceptDirective("address_size")) {
      addressSize();
    } else if (lexemes.acceptDirective("file")) {
      lines.readFile(lexemes);
    } else if (lexemes.acceptDirective("loc")) {
      lines.readLocation(lexemes);
    } else if (lexemes.acceptDirective("section")) {
      lexemes.expect(Lexeme.DOTTED, "a section name such as .debug_info");
      lexemes.skipGroup("{", "}");
    } else if (lexemes.acceptDirective("pragma")) {
      modulePragmas();
    } else if (lexemes.acceptDirective("alias")) {
      alias();
    } else if (!lexemes.accept(";")) {
      definition();
    }
  }

  private void addressSize() {
    if (!lexemes.text().equals("64")) {
      throw lexemes.error("only .address_size 64 is supported; compile for a 64-bit machine");
    }
    lexemes.next();
  }

  /** Every later function gets a copy of these, so there may be only a few. */
  private void modulePragmas() {
    pragmas.addAll(bodies.pragmas());
    if (pragmas.size() > Limits.SUFFIXES) {
      throw lexemes.error("a module has at most " + Limits.SUFFIXES + " pragmas outside functions");
    }
  }

  private void alias() {
    lexemes.countStatement();
    String alias = lexemes.expect(Lexeme.NAME, "the name of the alias");
    lexemes.expect(",");
    aliases.put(alias, lexemes.expect(Lexeme.NAME, "the function that it stands for"));
    lexemes.expect(";");
  }

  private void definition() {
    boolean external = declarations.linkage();
    if (lexemes.atDirective("entry") || lexemes.atDirective("func")) {
      add(function());
    } else if (declarations.atDeclaration()) {
      declarations.variables(external).forEach(this::add);
    } else {
      throw lexemes.unknownDirective("outside a function", DIRECTIVES);
    }
  }

  private Function function() {
    lexemes.countStatement();
    int line = lexemes.line();
    boolean kernel = lexemes.next().equals("entry");
    declarations.skipAttributes();
    List<Variable> returns = kernel ? List.of() : declarations.parameters();
    String functionName = lexemes.expect(Lexeme.NAME, "the name of the function");
    List<Variable> parameters = declarations.parameters();
    Tuning tuning = tuning();
    lines.startFunction();
    if (!lexemes.at("{") && !lexemes.at(";")) {
      throw lexemes.expected("'{' or ';'");
    }
    Statement.Scope body = lexemes.accept(";") ? null : bodies.scope();
    return new Function(functionName, kernel, returns, parameters, tuning, body, line);
  }

  private Tuning tuning() {
    Map<String, List<Integer>> directives = new HashMap<>();
    List<String> functionPragmas = new ArrayList<>(pragmas);
    while (lexemes.at(Lexeme.DOTTED)) {
      if (!TUNING_DIRECTIVES.contains("." + lexemes.text())) {
        throw lexemes.unknownDirective("before a function's body", TUNING_DIRECTIVES);
      }
      String directive = lexemes.next();
      if (directive.equals("pragma")) {
        functionPragmas.addAll(bodies.pragmas());
        continue;
      }
      List<Integer> values = new ArrayList<>();
      if (lexemes.at(Lexeme.NUMBER)) {
        do {
          values.add(lexemes.expectInt("a count"));
        } while (values.size() < 3 && lexemes.accept(","));
      }
      directives.put(directive, List.copyOf(values));
    }
    return new Tuning(Map.copyOf(directives), List.copyOf(functionPragmas));
  }

  private void add(Function function) {
    Function earlier = functions.get(function.name());
    if (earlier == null || earlier.body() == null) {
      functions.put(function.name(), function);
    } else if (function.body() != null) {
      throw definedTwice(function.name(), earlier.line(), function.line());
    }
  }

  private void add(Variable variable) {
    Variable earlier = variables.get(variable.name());
    if (earlier == null || earlier.external()) {
      variables.put(variable.name(), variable);
    } else if (!variable.external()) {
      throw definedTwice(variable.name(), earlier.line(), variable.line());
    }
  }

  private InvalidInputException definedTwice(String symbol, int firstLine, int line) {
    return new InvalidInputException(
        SourceLocation.of(name, line), symbol + " is already defined on line " + firstLine);
  }
}
