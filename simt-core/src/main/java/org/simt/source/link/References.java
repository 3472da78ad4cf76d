package org.simt.source.link;

import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.simt.diagnostic.InvalidInputException;
import org.simt.diagnostic.SourceLocation;
import org.simt.execute.warp.RuntimeFunction;
import org.simt.source.ptx.Declaration;
import org.simt.source.ptx.Expression;
import org.simt.source.ptx.Function;
import org.simt.source.ptx.StateSpace;
import org.simt.source.ptx.Statement;
import org.simt.source.ptx.Variable;

/**
 * Follows names from a module's kernels and variables, to find one that nothing defines. Like
 * NVIDIA's linker, it passes over code that no kernel can reach.
 */
final class References {
  /** What the driver or libcudadevrt defines. If simt does not, only the callers are refused. */
  private static final Pattern SUPPLIED =
      Pattern.compile("(cuda|cnp)[A-Z].*|__cuda.*|__nv_aligned_device_malloc|vfprintf|__profile");

  private final LinkedModule module;
  private final Set<Declaration> reached = Collections.newSetFromMap(new IdentityHashMap<>());
  private final Deque<Declaration> pending = new ArrayDeque<>();

  /** The names that one declaration uses, each with its first line, and those that it declares. */
  private final Map<String, Integer> used = new LinkedHashMap<>();

  private final Set<String> own = new HashSet<>();

  private References(LinkedModule module) {
    this.module = module;
  }

  static void requireDefined(LinkedModule module) {
    References references = new References(module);
    module.kernels().forEach(references::reach);
    module.symbols().forEach(symbol -> references.reach(symbol.declaration()));
    while (!references.pending.isEmpty()) {
      references.follow(references.pending.pop());
    }
  }

  private void reach(Declaration declaration) {
    if (reached.add(declaration)) {
      pending.add(declaration);
    }
  }

  private void follow(Declaration user) {
    used.clear();
    own.clear();
    if (user instanceof Function function) {
      function.returns().forEach(this::note);
      function.parameters().forEach(this::note);
      note(function.body());
    } else {
      note(((Variable) user).initializer(), user.line());
    }
    used.keySet().removeAll(own);
    LinkedInput input = module.inputOf(user);
    used.forEach(
        (name, line) -> {
          Declaration meant =
              input.variables.containsKey(name) ? input.variables.get(name) : input.function(name);
          if (meant instanceof Function callee && callee.isDefinition()) {
            reach(callee);
          } else if (meant != null && !meant.isDefinition() && !isSupplied(meant)) {
            throw new InvalidInputException(
                SourceLocation.of(input.syntax().name(), line),
                "%s uses %s, which no input defines; link the code that has it"
                    .formatted(SourceName.of(user.name()).name(), SourceName.of(name)));
          }
        });
  }

  private static boolean isSupplied(Declaration declared) {
    return declared instanceof Variable variable
        ? variable.space() == StateSpace.SHARED
        : RuntimeFunction.named(declared.name()) != null
            || SUPPLIED.matcher(declared.name()).matches();
  }

  private void note(@Nullable Statement statement) {
    if (statement instanceof Statement.Scope scope) {
      scope.statements().forEach(this::note);
    } else if (statement instanceof Statement.Instruction instruction) {
      note(instruction.operands(), instruction.line());
    } else if (statement instanceof Statement.Targets table) {
      table.targets().forEach(name -> used.putIfAbsent(name, table.line()));
    } else if (statement instanceof Statement.Label label) {
      own.add(label.name());
    } else if (statement instanceof Variable variable) {
      own.add(variable.name());
    }
  }

  private void note(List<Expression> expressions, int line) {
    expressions.forEach(expression -> note(expression, line));
  }

  private void note(@Nullable Expression expression, int line) {
    if (expression instanceof Expression.Vector vector) {
      note(vector.elements(), line);
    } else if (expression instanceof Expression.ByteOf part) {
      note(part.address(), line);
    } else if (expression instanceof Expression.Generic generic) {
      used.putIfAbsent(generic.name(), line);
    } else if (expression != null) {
      String name = Expression.nameIn(expression);
      if (name != null) {
        used.putIfAbsent(name, line);
      }
    }
  }
}
