package org.simt.compiler.lower;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.simt.compiler.ir.CallSite;
import org.simt.compiler.ir.Routine;
import org.simt.diagnostic.SourceLocation;
import org.simt.execute.isa.Opcode;
import org.simt.execute.program.Origin;
import org.simt.source.link.LinkedModule;
import org.simt.source.ptx.Expression;
import org.simt.source.ptx.Function;
import org.simt.source.ptx.StateSpace;
import org.simt.source.ptx.Statement;
import org.simt.source.ptx.Variable;

/** Lowers a kernel and then each function that a call in it may enter. */
final class CallGraph {
  private final LinkedModule module;
  private final IdentityHashMap<Function, Routine> routines = new IdentityHashMap<>();
  private final List<Function> functions = new ArrayList<>();
  private final Map<Object, CallSite> pointerSites = new HashMap<>();
  private final Map<Variable, Long> threadVariables = new LinkedHashMap<>();
  private @Nullable Set<String> addressTaken;

  private CallGraph(LinkedModule module) {
    this.module = module;
  }

  static List<Routine> lower(
      LinkedModule module, Function kernel, SharedLayout shared, Legality legality) {
    CallGraph graph = new CallGraph(module);
    graph.routineOf(kernel);
    Map<String, Variable> variables = new HashMap<>();
    for (Variable variable : module.syntax().variables()) {
      variables.put(variable.name(), variable);
      if (variable.space() == StateSpace.LOCAL || variable.space() == StateSpace.REG) {
        variable.oneByOne().forEach(single -> graph.threadVariables.put(single, 0L));
      }
    }
    List<Routine> lowered = new ArrayList<>();
    for (int i = 0; i < graph.functions.size(); i++) {
      Function function = graph.functions.get(i);
      Routine routine = graph.routineOf(function);
      BlockBuilder blocks = new BlockBuilder(routine);
      Names names = new Names(module, variables, shared, blocks);
      new FunctionLowering(function, graph, names, blocks, legality).lower();
      lowered.add(routine);
    }
    return lowered;
  }

  private Routine routineOf(Function function) {
    Routine routine = routines.get(function);
    if (routine == null) {
      Origin origin = new Origin(SourceLocation.of(module.syntax().name(), function.line()), null);
      routine = new Routine(function.name(), function.kernel(), origin);
      routines.put(function, routine);
      functions.add(function);
    }
    return routine;
  }

  /** The addresses of the {@link ThreadVariables}, which all the functions share. */
  Map<Variable, Long> threadVariables() {
    return threadVariables;
  }

  CallSite siteOf(List<Function> callees) {
    List<Routine> entered = new ArrayList<>();
    List<Long> addresses = new ArrayList<>();
    for (Function callee : callees) {
      entered.add(routineOf(callee));
      addresses.add(module.addressOf(callee));
    }
    return new CallSite(entered, addresses);
  }

  /** Calls through pointers share a site if they have equal keys, since each may enter so many. */
  CallSite sharedSite(Object key, Supplier<List<Function>> callees) {
    return pointerSites.computeIfAbsent(key, absent -> siteOf(callees.get()));
  }

  /** The functions that a pointer may point to. Another kernel may have stored it. */
  List<Function> pointerTargets() {
    if (addressTaken == null) {
      addressTaken = new LinkedHashSet<>();
      for (Variable variable : module.syntax().variables()) {
        addNames(variable, addressTaken);
      }
      for (Function function : module.syntax().functions()) {
        if (function.body() != null) {
          addNames(function.body(), addressTaken);
        }
      }
    }
    List<Function> targets = new ArrayList<>();
    for (String name : addressTaken) {
      Function function = module.function(name);
      if (function != null && !function.kernel() && function.body() != null) {
        targets.add(function);
      }
    }
    return targets;
  }

  private static void addNames(Statement statement, Set<String> names) {
    if (statement instanceof Statement.Scope scope) {
      for (Statement inner : scope.statements()) {
        addNames(inner, names);
      }
    } else if (statement instanceof Variable variable && variable.initializer() != null) {
      addNames(variable.initializer(), names);
    } else if (statement instanceof Statement.Instruction move
        && Opcode.named(move.name(), move.modifiers()) == Opcode.MOV) {
      for (Expression operand : move.operands()) {
        addNames(operand, names);
      }
    }
  }

  private static void addNames(Expression expression, Set<String> names) {
    if (expression instanceof Expression.Name name) {
      names.add(name.name());
    } else if (expression instanceof Expression.Generic generic) {
      names.add(generic.name());
    } else if (expression instanceof Expression.ByteOf part) {
      addNames(part.address(), names);
    } else if (expression instanceof Expression.Vector vector) {
      for (Expression element : vector.elements()) {
        addNames(element, names);
      }
    }
  }
}
