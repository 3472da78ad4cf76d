package org.simt.source.ptx;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import org.simt.diagnostic.InvalidInputException;
import org.simt.diagnostic.SourceLocation;
import org.simt.execute.isa.rules.Edition;

/** Reads the directives between a function's parameters and its body. */
final class TuningParser {
  private static final List<String> OF_KERNELS =
      List.of(
          ".maxntid",
          ".reqntid",
          ".minnctapersm",
          ".maxnctapersm",
          ".maxnreg",
          ".reqnctapercluster",
          ".explicitcluster",
          ".maxclusterrank",
          ".blocksareclusters",
          ".local_maxnreg");

  private static final List<String> OF_FUNCTIONS =
      List.of(".noreturn", ".abi_preserve", ".abi_preserve_control", ".local_maxnreg");

  private final Lexemes lexemes;
  private final BodyParser bodies;
  private final Edition edition;
  private final Map<String, List<Integer>> directives = new HashMap<>();

  TuningParser(Lexemes lexemes, BodyParser bodies, Edition edition) {
    this.lexemes = lexemes;
    this.bodies = bodies;
    this.edition = edition;
  }

  /** Stops at anything but a directive, and at one that starts the module's next item. */
  Tuning read(boolean kernel, Collection<String> modulePragmas, BooleanSupplier atNextItem) {
    List<String> pragmas = new ArrayList<>(modulePragmas);
    List<String> known = kernel ? OF_KERNELS : OF_FUNCTIONS;
    while (lexemes.at(Lexeme.DOTTED)) {
      if (lexemes.acceptDirective("pragma")) {
        pragmas.addAll(bodies.pragmas());
      } else if (known.contains("." + lexemes.text())) {
        directive();
      } else if (atNextItem.getAsBoolean()) {
        break;
      } else {
        throw lexemes.unknownDirective(
            "before the body of a " + (kernel ? "kernel" : "device function"), known);
      }
    }
    if (directives.containsKey("blocksareclusters")
        && !directives.keySet().containsAll(List.of("reqntid", "reqnctapercluster"))) {
      throw lexemes.error(".blocksareclusters needs .reqntid and .reqnctapercluster beside it");
    }
    return new Tuning(Map.copyOf(directives), List.copyOf(pragmas));
  }

  private void directive() {
    String name = lexemes.text();
    if (name.equals("maxnctapersm") && edition.version() >= 21) {
      throw lexemes.error(".maxnctapersm was removed in PTX 2.1; write .minnctapersm");
    }
    if (name.contains("cluster") && edition.target() < 90) {
      throw lexemes.error("." + name + " needs .target sm_90 or later");
    }
    directives.put(name, List.of());
    if (directives.containsKey("maxntid") && directives.containsKey("reqntid")) {
      throw lexemes.error("a kernel cannot have both .maxntid and .reqntid; keep one");
    }
    if (directives.containsKey("reqnctapercluster") && directives.containsKey("maxclusterrank")) {
      throw lexemes.error(
          "a kernel cannot have both .reqnctapercluster and .maxclusterrank; keep one");
    }
    lexemes.next();
    int most =
        switch (name) {
          case "noreturn", "explicitcluster", "blocksareclusters" -> 0;
          case "maxntid", "reqntid", "reqnctapercluster" -> 3;
          default -> 1;
        };
    List<Integer> values = new ArrayList<>();
    while (values.size() < most && (values.isEmpty() || lexemes.accept(","))) {
      SourceLocation place = lexemes.location();
      int value = lexemes.expectInt("a count");
      if (value == 0 && !name.startsWith("abi_") && !name.equals("maxclusterrank")) {
        throw new InvalidInputException(place, "." + name + " must be at least 1");
      }
      values.add(value);
    }
    directives.put(name, List.copyOf(values));
  }
}
