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
import org.simt.execute.isa.Opcode;
import org.simt.execute.isa.rules.Edition;
import org.simt.execute.program.Origin;
import org.simt.source.link.LinkedInput;
import org.simt.source.link.LinkedModule;
import org.simt.source.ptx.Expression;
import org.simt.source.ptx.Function;
import org.simt.source.ptx.PtxModule;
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
  private @Nullable List<Function> pointerTargets;

  private CallGraph(LinkedModule module) {
    this.module = module;
  }

  static List<Routine> lower(
      LinkedModule module, Function kernel, SharedLayout shared, int capability) {
    CallGraph graph = new CallGraph(module);
    graph.routineOf(kernel);
    for (Variable variable : module.inputOf(kernel).syntax().variables()) {
      if (variable.space() == StateSpace.LOCAL || variable.space() == StateSpace.REG) {
        variable.oneByOne().forEach(single -> graph.threadVariables.put(single, 0L));
      }
    }
    Map<Edition, Legality> rules = new HashMap<>();
    List<Routine> lowered = new ArrayList<>();
    for (int i = 0; i < graph.functions.size(); i++) {
      Function function = graph.functions.get(i);
      Routine routine = graph.routineOf(function);
      BlockBuilder blocks = new BlockBuilder(routine);
      LinkedInput input = module.inputOf(function);
      Legality legality =
          rules.computeIfAbsent(
              input.syntax().edition(), edition -> new Legality(edition, capability));
      Names names = new Names(module, input, shared, blocks);
      new FunctionLowering(function, graph, names, blocks, legality).lower();
      lowered.add(routine);
    }
    return lowered;
  }

  private Routine routineOf(Function function) {
    Routine routine = routines.get(function);
    if (routine == null) {
      Origin origin = new Origin(module.inputOf(function).placeOf(function), null);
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
    if (pointerTargets == null) {
      Map<Long, Function> byAddress = new LinkedHashMap<>();
      for (LinkedInput input : module.inputs()) {
        for (String name : addressesTakenIn(input.syntax())) {
          Function function = input.function(name);
          if (function != null && !function.kernel() && function.isDefinition()) {
            byAddress.put(module.addressOf(function), function);
          }
        }
      }
      pointerTargets = List.copyOf(byAddress.values());
    }
    return pointerTargets;
  }

  private static Set<String> addressesTakenIn(PtxModule input) {
    Set<String> names = new LinkedHashSet<>();
    for (Variable variable : input.variables()) {
      addNames(variable, names);
    }
    for (Function function : input.functions()) {
      if (function.body() != null) {
        addNames(function.body(), names);
      }
    }
    return names;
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
