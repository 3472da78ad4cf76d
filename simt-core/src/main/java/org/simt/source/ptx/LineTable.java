package org.simt.source.ptx;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.simt.diagnostic.InvalidInputException;
import org.simt.diagnostic.SourceLocation;

/** Follows {@code .file} and {@code .loc} to the line of the user's source that is being read. */
final class LineTable {
  private record Place(int file, int line, int column) {}

  private final Map<Integer, String> files = new HashMap<>();

  /** For each place seen in inlined code, the outermost call that last led to it. */
  private final Map<Place, Place> outermostCalls = new HashMap<>();

  private @Nullable SourceLocation current;

  /** Compilers put the {@code .file} directives last, so they are collected ahead of the rest. */
  LineTable(String name, String source) {
    int first = source.indexOf(".file");
    if (first < 0) {
      return;
    }
    // Only a block comment can reach into that line from those before it.
    int line = source.lastIndexOf('\n', first) + 1;
    int start = source.lastIndexOf("/*", line) < 0 ? line : 0;
    try {
      Lexemes lexemes = new Lexemes(name, source.substring(start));
      while (!lexemes.at(Lexeme.END)) {
        if (lexemes.acceptDirective("file")) {
          readFile(lexemes);
        } else {
          lexemes.next();
        }
      }
    } catch (InvalidInputException malformed) {
      // The parser comes to it too, and knows its line.
    }
  }

  /** The line that the next instruction came from, if the PTX says. */
  @Nullable SourceLocation current() {
    return current;
  }

  void startFunction() {
    current = null;
    outermostCalls.clear();
  }

  /** Reads what follows {@code .file}: an index, a path, and perhaps a time and a size. */
  void readFile(Lexemes lexemes) {
    lexemes.countStatement();
    int index = lexemes.expectInt("a file index");
    String path = lexemes.expect(Lexeme.STRING, "a file name in quotes");
    // LLVM may give the folder and the name apart.
    files.put(index, lexemes.at(Lexeme.STRING) ? path + '/' + lexemes.next() : path);
    while (lexemes.accept(",")) {
      lexemes.expect(Lexeme.NUMBER, "a time or a size");
    }
  }

  /** Reads what follows {@code .loc}. */
  void readLocation(Lexemes lexemes) {
    Place place = place(lexemes);
    Place outermost = place;
    while (lexemes.accept(",")) {
      String key = lexemes.expect(Lexeme.NAME, "function_name or inlined_at");
      if (key.equals("inlined_at")) {
        Place call = place(lexemes);
        outermost = outermostCalls.getOrDefault(call, call);
      } else {
        lexemes.next();
        new ConstantParser(lexemes).offset();
      }
    }
    if (outermost.equals(place)) {
      outermostCalls.remove(place);
    } else {
      outermostCalls.put(place, outermost);
    }
    // Line 0 marks code that the compiler made up; it stays with the line before it.
    if (outermost.line() != 0) {
      String file = files.get(outermost.file());
      current = file == null ? null : SourceLocation.of(file, outermost.line());
    }
  }

  private static Place place(Lexemes lexemes) {
    return new Place(
        lexemes.expectInt("a file index"),
        lexemes.expectInt("a line"),
        lexemes.expectInt("a column"));
  }
}
