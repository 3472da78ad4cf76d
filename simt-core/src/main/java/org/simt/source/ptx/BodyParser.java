package org.simt.source.ptx;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.simt.diagnostic.SourceLocation;

/** Reads the bodies of functions. */
final class BodyParser {
  private static final List<String> DIRECTIVES =
      List.of(".reg", ".param", ".local", ".shared", ".const", ".global", ".loc", ".pragma");

  private final Lexemes lexemes;
  private final LineTable lines;
  private final DeclarationParser declarations;
  private final OperandParser operands;
  private final Map<List<String>, List<String>> modifierLists = new HashMap<>();

  BodyParser(Lexemes lexemes, LineTable lines) {
    this.lexemes = lexemes;
    this.lines = lines;
    this.declarations = new DeclarationParser(lexemes);
    this.operands = new OperandParser(lexemes);
  }

  Statement.Scope scope() {
    SourceLocation opening = lexemes.location();
    lexemes.expect("{");
    lexemes.enter();
    List<Statement> statements = new ArrayList<>();
    while (!lexemes.accept("}")) {
      if (lexemes.at(Lexeme.END)) {
        throw Lexemes.unclosed(opening, "{", "}");
      }
      if (lexemes.at(Lexeme.DOTTED)) {
        directive(statements);
      } else if (!lexemes.accept(";")) {
        lexemes.countStatement();
        statements.add(lexemes.at("{") ? scope() : labelOrInstruction());
      }
    }
    lexemes.leave();
    return new Statement.Scope(List.copyOf(statements), opening.line());
  }

  /** Reads the strings and the semicolon after {@code .pragma}. */
  List<String> pragmas() {
    List<String> pragmas = list(Lexeme.STRING, "a string in quotes");
    lexemes.expect(";");
    return pragmas;
  }

  private void directive(List<Statement> statements) {
    int line = lexemes.line();
    if (lexemes.acceptDirective("loc")) {
      lines.readLocation(lexemes);
    } else if (lexemes.acceptDirective("file")) {
      lines.readFile(lexemes);
    } else if (lexemes.acceptDirective("pragma")) {
      pragmas().forEach(text -> statements.add(new Statement.Pragma(text, line)));
    } else {
      Linkage linkage = declarations.linkage();
      if (!declarations.atDeclaration()) {
        throw lexemes.unknownDirective("in a function", DIRECTIVES);
      }
      statements.addAll(declarations.variables(linkage));
    }
  }

  private Statement labelOrInstruction() {
    int line = lexemes.line();
    Expression guard = lexemes.accept("@") ? operands.guard() : null;
    String name = lexemes.expect(Lexeme.NAME, "an instruction");
    return guard == null && lexemes.accept(":")
        ? labelled(name, line)
        : instruction(guard, name, line);
  }

  private Statement labelled(String name, int line) {
    if (lexemes.acceptDirective("callprototype")) {
      return prototype(name, line);
    }
    if (lexemes.atDirective("branchtargets") || lexemes.atDirective("calltargets")) {
      boolean calls = lexemes.next().equals("calltargets");
      return new Statement.Targets(name, calls, targets(), line);
    }
    return new Statement.Label(name, line);
  }

  private Statement prototype(String name, int line) {
    List<Variable> returns = declarations.parameters();
    lexemes.expect(Lexeme.NAME, "'_'");
    List<Variable> parameters = declarations.parameters();
    while (lexemes.at(Lexeme.DOTTED) || lexemes.at(Lexeme.NUMBER)) {
      lexemes.next(); // .noreturn and .abi_preserve N only guide the allocation of registers.
    }
    lexemes.expect(";");
    return new Statement.Prototype(name, returns, parameters, line);
  }

  /** {@code L<3>} is short for {@code L0, L1, L2}. */
  private List<String> targets() {
    List<String> targets = new ArrayList<>();
    do {
      lexemes.countStatement();
      String name = lexemes.expect(Lexeme.NAME, "a label or a function");
      if (lexemes.accept("<")) {
        int count = lexemes.expectInt("a label count");
        for (int i = 0; i < count; i++) {
          lexemes.countStatement();
          targets.add(name + i);
        }
        lexemes.expect(">");
      } else {
        targets.add(name);
      }
    } while (lexemes.accept(","));
    lexemes.expect(";");
    return List.copyOf(targets);
  }

  private Statement instruction(@Nullable Expression guard, String name, int line) {
    List<String> modifiers = new ArrayList<>();
    while (lexemes.at(Lexeme.DOTTED)) {
      if (modifiers.size() == Limits.SUFFIXES) {
        throw lexemes.error("an opcode has at most " + Limits.SUFFIXES + " modifiers");
      }
      modifiers.add(lexemes.next());
    }
    boolean bare = lexemes.at(";") || lexemes.at("}");
    List<Expression> list = bare ? List.of() : operands.operands(name.equals("call"));
    if (!lexemes.accept(";")) {
      throw lexemes.expected("',' or ';' to continue the " + name + " of line " + line);
    }
    List<String> shared = modifierLists.computeIfAbsent(modifiers, List::copyOf);
    return new Statement.Instruction(guard, name, shared, list, line, lines.current());
  }

  /** Reads lexemes of one kind with commas between them. */
  List<String> list(Lexeme kind, String description) {
    List<String> texts = new ArrayList<>();
    do {
      lexemes.countStatement();
      texts.add(lexemes.expect(kind, description));
    } while (lexemes.accept(","));
    return List.copyOf(texts);
  }
}
