package org.simt.source.link;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.simt.diagnostic.InvalidInputException;
import org.simt.diagnostic.SourceLocation;
import org.simt.source.ptx.Declaration;
import org.simt.source.ptx.Function;
import org.simt.source.ptx.PtxModule;
import org.simt.source.ptx.Variable;

/** One PTX input of a module, and what each name outside its functions stands for once linked. */
public final class LinkedInput {
  private final PtxModule syntax;
  final Map<String, Variable> variables = new LinkedHashMap<>();
  final Map<String, Function> functions = new LinkedHashMap<>();

  /** At first each name stands for what the input itself declares. */
  LinkedInput(PtxModule syntax) {
    this.syntax = syntax;
    syntax.variables().forEach(variable -> variables.put(variable.name(), variable));
    syntax.functions().forEach(function -> functions.put(function.name(), function));
    syntax.aliases().forEach((alias, target) -> functions.put(alias, aliased(alias, target)));
  }

  /** The input as it was parsed. */
  public PtxModule syntax() {
    return syntax;
  }

  /** The variables that it can name, in order. Another input may define one, or none. */
  public Map<String, Variable> variables() {
    return Collections.unmodifiableMap(variables);
  }

  /** The kernel or function with this PTX name or alias, or null. It may have no body. */
  public @Nullable Function function(String name) {
    return functions.get(name);
  }

  /** Where one of its own declarations stands. */
  public SourceLocation placeOf(Declaration declaration) {
    return SourceLocation.of(syntax.name(), declaration.line());
  }

  private Function aliased(String alias, String target) {
    Function function = functions.get(target);
    if (function == null || syntax.aliases().containsKey(target)) {
      throw new InvalidInputException(
          syntax.name() + ": alias " + alias + " must stand for a function, not " + target);
    }
    return function;
  }
}
