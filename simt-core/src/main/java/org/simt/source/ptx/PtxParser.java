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
import org.simt.diagnostic.binary.MachineCode;
import org.simt.execute.isa.rules.Edition;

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
          ".tex",
          ".address_size");

  private final String name;
  private final Lexemes lexemes;
  private final LineTable lines;
  private final DeclarationParser declarations;
  private final BodyParser bodies;

  private final Header header;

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
    this.header = Header.read(lexemes, bodies);
  }

  /** Parses PTX text. Messages and locations call it {@code name}. */
  public static PtxModule parse(String name, String source) {
    checkSize(name, source.length(), Limits.FILE_BYTES);
    // PTX that comes out of NVRTC or a fatbin still has the end of its C string.
    int end = source.length();
    while (end > 0 && source.charAt(end - 1) <= ' ') {
      end--;
    }
    int terminator = source.indexOf('\0', end);
    return new PtxParser(name, terminator < 0 ? source : source.substring(0, terminator)).module();
  }

  /** Parses each input of a text that {@link PtxInput#join} made, or else the text itself. */
  public static List<PtxModule> parseInputs(String name, String source) {
    checkSize(
        name, source.length(), PtxInput.isJoined(source) ? Limits.LINKED_BYTES : Limits.FILE_BYTES);
    return PtxInput.split(name, source).stream()
        .map(input -> parse(input.name(), input.text()))
        .toList();
  }

  /** Reads only the {@code .version} and {@code .target} with which PTX text starts. */
  public static Edition edition(String name, String source) {
    Lexemes lexemes = new Lexemes(name, source);
    return Header.read(lexemes, new BodyParser(lexemes, new LineTable(name, ""))).edition();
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
    MachineCode.refuse(name, bytes);
    checkSize(name, bytes.length, Limits.FILE_BYTES);
    return new String(bytes, StandardCharsets.UTF_8);
  }

  private static void checkSize(String name, int bytes, int limit) {
    if (bytes > limit) {
      throw new InvalidInputException(
          name + ": larger than the limit of " + (limit >> 20) + " MiB for PTX");
    }
  }

  private PtxModule module() {
    while (!lexemes.at(Lexeme.END)) {
      directive();
    }
    return new PtxModule(
        name,
        header.version(),
        header.targets(),
        header.edition(),
        List.copyOf(variables.values()),
        List.copyOf(functions.values()),
        Map.copyOf(aliases));
  }

  private void directive() {
    if (lexemes.acceptDirective("address_size")) {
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
    Linkage linkage = declarations.linkage();
    if (lexemes.atDirective("entry") || lexemes.atDirective("func")) {
      add(function(linkage));
    } else if (declarations.atDeclaration() || lexemes.atDirective("tex")) {
      declarations.variables(linkage).forEach(this::add);
    } else {
      throw lexemes.unknownDirective("outside a function", DIRECTIVES);
    }
  }

  private Function function(Linkage written) {
    lexemes.countStatement();
    int line = lexemes.line();
    boolean kernel = lexemes.next().equals("entry");
    declarations.attributes();
    List<Variable> returns = kernel ? List.of() : declarations.parameters();
    String functionName = lexemes.expect(Lexeme.NAME, "the name of the function");
    List<Variable> parameters = declarations.parameters();
    Tuning tuning =
        new TuningParser(lexemes, bodies, header.edition())
            .read(kernel, pragmas, this::atDirective);
    if (tuning.has("noreturn") && !returns.isEmpty()) {
      throw refuse(line, functionName + " has results, so it cannot be .noreturn");
    }
    lines.startFunction();
    // Before CUDA 5, nvcc ended no prototype with a semicolon.
    if (!lexemes.at("{") && !lexemes.at(";") && (kernel || !atDirective())) {
      throw lexemes.expected("'{' or ';'");
    }
    Statement.Scope body = lexemes.at("{") ? bodies.scope() : null;
    Function earlier = functions.get(functionName);
    // A prototype may have said who sees it.
    Linkage linkage =
        written == Linkage.LOCAL && earlier != null && earlier.linkage() != Linkage.EXTERN
            ? earlier.linkage()
            : written;
    Function function =
        new Function(functionName, linkage, kernel, returns, parameters, tuning, body, line);
    return kernel ? withKernelParameters(function) : function;
  }

  private boolean atDirective() {
    return lexemes.at(Lexeme.END)
        || (lexemes.at(Lexeme.DOTTED)
            && (DIRECTIVES.contains("." + lexemes.text()) || declarations.atDeclaration()));
  }

  /** Before PTX 1.4, a kernel declares its parameters in its body. */
  private Function withKernelParameters(Function kernel) {
    List<Variable> parameters = new ArrayList<>(kernel.parameters());
    Statement.Scope body = kernel.body();
    if (body != null && header.edition().version() < 14) {
      List<Statement> rest = new ArrayList<>();
      for (Statement statement : body.statements()) {
        if (statement instanceof Variable variable && variable.space() == StateSpace.PARAM) {
          parameters.add(variable);
        } else {
          rest.add(statement);
        }
      }
      body = new Statement.Scope(List.copyOf(rest), body.line());
    }
    for (Variable parameter : parameters) {
      if (parameter.space() != StateSpace.PARAM || parameter.sizeBytes() == 0) {
        throw refuse(
            parameter.line(),
            parameter.name() + " is a kernel's parameter, so it must be a .param with a size");
      }
    }
    return new Function(
        kernel.name(),
        kernel.linkage(),
        true,
        List.of(),
        List.copyOf(parameters),
        kernel.tuning(),
        body,
        kernel.line());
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
    boolean ofThread = variable.space() == StateSpace.REG || variable.space() == StateSpace.LOCAL;
    if (variable.space() == StateSpace.PARAM || (ofThread && header.edition().version() >= 30)) {
      throw refuse(variable.line(), variable.name() + " must be declared inside a function");
    }
    Variable earlier = variables.get(variable.name());
    if (earlier == null || !earlier.isDefinition()) {
      variables.put(variable.name(), variable);
    } else if (variable.isDefinition()) {
      throw definedTwice(variable.name(), earlier.line(), variable.line());
    }
  }

  private InvalidInputException definedTwice(String symbol, int firstLine, int line) {
    return refuse(line, symbol + " is already defined on line " + firstLine);
  }

  private InvalidInputException refuse(int line, String cause) {
    return new InvalidInputException(SourceLocation.of(name, line), cause);
  }
}
