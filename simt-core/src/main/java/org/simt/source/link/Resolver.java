package org.simt.source.link;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.simt.diagnostic.InvalidInputException;
import org.simt.source.ptx.Declaration;
import org.simt.source.ptx.Function;
import org.simt.source.ptx.Linkage;
import org.simt.source.ptx.StateSpace;
import org.simt.source.ptx.Variable;

/** Chooses the one definition of each name that inputs share, and points every input at it. */
final class Resolver {
  /**
   * A definition that other inputs can see.
   *
   * @param exporter what gives it its name and its linkage: itself, or the prototype of an alias
   */
  private record Export(LinkedInput input, Declaration exporter, Declaration definition) {}

  private final Map<String, Export> exports = new HashMap<>();

  private Resolver() {}

  /** Links the inputs. A name that none of them defines goes on standing for its declaration. */
  static void resolve(List<LinkedInput> inputs) {
    Resolver resolver = new Resolver();
    for (LinkedInput input : inputs) {
      for (Variable variable : input.syntax().variables()) {
        if (variable.space() == StateSpace.REG || variable.space() == StateSpace.LOCAL) {
          throw new InvalidInputException(
              input.placeOf(variable),
              variable.name() + " must be declared inside a function, for the PTX to be linked");
        }
        resolver.offer(new Export(input, variable, variable));
      }
      for (Function function : input.syntax().functions()) {
        Function meant = input.functions.getOrDefault(function.name(), function);
        resolver.offer(new Export(input, function, meant));
      }
    }
    inputs.forEach(resolver::bind);
  }

  private void offer(Export offered) {
    Linkage linkage = offered.exporter.linkage();
    if (linkage == Linkage.LOCAL || !offered.definition.isDefinition()) {
      return;
    }
    Export held = exports.putIfAbsent(offered.exporter.name(), offered);
    if (held == null) {
      return;
    }
    if (linkage == Linkage.VISIBLE && held.exporter.linkage() == Linkage.VISIBLE) {
      throw new InvalidInputException(
          offered.input.placeOf(offered.exporter),
          "%s is already defined at %s; keep one, or make them static or inline"
              .formatted(
                  SourceName.of(offered.exporter.name()), held.input.placeOf(held.exporter)));
    }
    int strength = linkage.compareTo(held.exporter.linkage());
    boolean larger = linkage == Linkage.COMMON && size(offered.definition) > size(held.definition);
    if (strength > 0 || (strength == 0 && larger)) {
      exports.put(offered.exporter.name(), offered);
    }
  }

  private void bind(LinkedInput input) {
    for (Variable variable : input.syntax().variables()) {
      if (variable.linkage() != Linkage.LOCAL) {
        input.variables.put(variable.name(), (Variable) definitionFor(input, variable));
      }
    }
    for (Function function : input.syntax().functions()) {
      Function meant = input.functions.getOrDefault(function.name(), function);
      if ((function.linkage() != Linkage.LOCAL || !meant.isDefinition())
          && exports.containsKey(function.name())) {
        input.functions.put(function.name(), (Function) definitionFor(input, function));
      }
    }
  }

  private Declaration definitionFor(LinkedInput input, Declaration declared) {
    Export export = exports.get(declared.name());
    if (export == null) {
      return declared;
    }
    long bytes = size(declared);
    boolean sizeFits =
        declared.linkage() == Linkage.COMMON
            ? bytes <= size(export.definition)
            : bytes == 0 || bytes == size(export.definition);
    if (!kind(declared).equals(kind(export.definition)) || !sizeFits) {
      throw new InvalidInputException(
          input.placeOf(declared),
          "%s is %s here, and %s at %s; declare it alike in both"
              .formatted(
                  SourceName.of(declared.name()),
                  describe(declared),
                  describe(export.definition),
                  export.input.placeOf(export.exporter)));
    }
    return export.definition;
  }

  private static long size(Declaration declaration) {
    return declaration instanceof Variable variable ? variable.sizeBytes() : 0;
  }

  private static String kind(Declaration declaration) {
    if (declaration instanceof Variable variable) {
      return "a ." + variable.space().name().toLowerCase(Locale.ROOT) + " variable";
    }
    return ((Function) declaration).kernel() ? "a kernel" : "a device function";
  }

  private static String describe(Declaration declaration) {
    long bytes = size(declaration);
    return kind(declaration) + (bytes == 0 ? "" : " of " + bytes + " bytes");
  }
}
