package org.simt.source.link;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.simt.diagnostic.InvalidInputException;
import org.simt.diagnostic.SourceLocation;
import org.simt.memory.store.Allocation;
import org.simt.memory.store.DeviceMemory;
import org.simt.source.ptx.Function;
import org.simt.source.ptx.PtxModule;
import org.simt.source.ptx.StateSpace;
import org.simt.source.ptx.Statement;
import org.simt.source.ptx.Variable;

/** A module loaded on one device. Its variables keep their values from launch to launch. */
public final class LinkedModule {
  /** The size of the bank that holds a module's {@code __constant__} variables. */
  public static final int CONSTANT_BANK_BYTES = 64 << 10;

  /**
   * Functions lie below all data. Their addresses are not null, and are even, since C++ marks a
   * pointer to a virtual member by its lowest bit.
   */
  private static final long FIRST_FUNCTION_ADDRESS = 1 << 20;

  private static final int FUNCTION_SPACING_BYTES = 16;

  private final PtxModule syntax;
  private final DeviceMemory memory;
  private final Map<String, Integer> functionIndices = new HashMap<>();
  private final Map<String, Symbol> variables = new LinkedHashMap<>();
  private final List<Symbol> symbols = new ArrayList<>();

  /** Two functions may declare equal variables, and each has its own. */
  private final IdentityHashMap<Variable, Symbol> byDeclaration = new IdentityHashMap<>();

  private int[] constantBank = new int[0];

  private LinkedModule(PtxModule syntax, DeviceMemory memory) {
    this.syntax = syntax;
    this.memory = memory;
  }

  /** Loads a module. If it is refused, {@code memory} holds nothing of it. */
  public static LinkedModule link(PtxModule syntax, DeviceMemory memory) {
    LinkedModule module = new LinkedModule(syntax, memory);
    try {
      module.numberFunctions();
      module.placeVariables();
      for (Symbol symbol : module.symbols) {
        new Initializer(module, symbol).apply();
      }
    } catch (InvalidInputException e) {
      module.unload();
      throw e;
    }
    return module;
  }

  /** Frees the module's global variables. */
  public void unload() {
    for (Symbol symbol : symbols) {
      if (symbol instanceof Symbol.Global global) {
        memory.free(global.allocation());
      }
    }
  }

  /** The module as it was parsed. */
  public PtxModule syntax() {
    return syntax;
  }

  /** The little-endian words of constant memory. This is the bank itself, not a copy. */
  public int[] constantBank() {
    return constantBank;
  }

  /** The kernels that the module defines, in order. */
  public List<Function> kernels() {
    return syntax.functions().stream()
        .filter(each -> each.kernel() && each.body() != null)
        .toList();
  }

  /**
   * Finds a kernel by its PTX name or its C++ one: {@code reverse}, {@code demo::reverse<int, 64>},
   * {@code bump(short*)}. A name that fits none, or several, is refused with the choices.
   */
  public Function kernel(String name) {
    List<String> names = kernels().stream().map(Function::name).toList();
    return Objects.requireNonNull(function(NameSearch.find(name, names, "kernel", syntax.name())));
  }

  /** Finds a global or constant variable as {@link #kernel} finds a kernel. */
  public Symbol symbol(String name) {
    return Objects.requireNonNull(
        variable(NameSearch.find(name, variables.keySet(), "variable", syntax.name())));
  }

  /** Every global and constant variable that has storage. */
  public List<Symbol> symbols() {
    return Collections.unmodifiableList(symbols);
  }

  /** The global or constant variable defined outside functions with this PTX name, or null. */
  public @Nullable Symbol variable(String name) {
    return variables.get(name);
  }

  /**
   * The storage of a declaration of this module, which may stand inside a function; null unless it
   * defines a global or constant variable.
   */
  public @Nullable Symbol variable(Variable declaration) {
    return byDeclaration.get(declaration);
  }

  /** The kernel or function with this PTX name or alias, or null. It may have no body. */
  public @Nullable Function function(String name) {
    Integer index = functionIndices.get(name);
    return index == null ? null : syntax.functions().get(index);
  }

  /** The value of a pointer to a function or kernel of this module. */
  public long addressOf(Function function) {
    int index = Objects.requireNonNull(functionIndices.get(function.name()));
    return FIRST_FUNCTION_ADDRESS + (long) index * FUNCTION_SPACING_BYTES;
  }

  /** The function that a pointer points to, or null. */
  public @Nullable Function functionAt(long address) {
    long offset = address - FIRST_FUNCTION_ADDRESS;
    long index = offset / FUNCTION_SPACING_BYTES;
    boolean valid =
        offset >= 0 && offset % FUNCTION_SPACING_BYTES == 0 && index < syntax.functions().size();
    return valid ? syntax.functions().get((int) index) : null;
  }

  InvalidInputException refuse(Variable variable, String problem) {
    return new InvalidInputException(SourceLocation.of(syntax.name(), variable.line()), problem);
  }

  private void numberFunctions() {
    for (Function function : syntax.functions()) {
      functionIndices.put(function.name(), functionIndices.size());
    }
    syntax
        .aliases()
        .forEach(
            (alias, target) -> {
              Integer index = functionIndices.get(target);
              if (index == null || syntax.aliases().containsKey(target)) {
                throw new InvalidInputException(
                    syntax.name()
                        + ": alias "
                        + alias
                        + " must stand for a function, not "
                        + target);
              }
              functionIndices.put(alias, index);
            });
  }

  private void placeVariables() {
    List<Variable> declared = new ArrayList<>(syntax.variables());
    for (Function function : syntax.functions()) {
      if (function.body() != null) {
        collectVariables(function.body(), declared);
      }
    }
    declared.removeIf(Variable::external);
    placeConstants(declared.stream().filter(each -> each.space() == StateSpace.CONST).toList());
    declared.stream().filter(each -> each.space() == StateSpace.GLOBAL).forEach(this::placeGlobal);
    for (Variable variable : syntax.variables()) {
      Symbol symbol = variable(variable);
      if (symbol != null) {
        variables.put(variable.name(), symbol);
      }
    }
  }

  private static void collectVariables(Statement.Scope scope, List<Variable> into) {
    for (Statement statement : scope.statements()) {
      if (statement instanceof Variable variable) {
        into.add(variable);
      } else if (statement instanceof Statement.Scope inner) {
        collectVariables(inner, into);
      }
    }
  }

  private void placeConstants(List<Variable> constants) {
    int[] addresses = new int[constants.size()];
    long end = 0;
    for (int i = 0; i < addresses.length; i++) {
      Variable variable = constants.get(i);
      addresses[i] = (int) ParameterLayout.alignedFor(variable, end);
      end = addresses[i] + variable.sizeBytes();
      if (end > CONSTANT_BANK_BYTES) {
        throw refuse(
            variable,
            variable.name()
                + " brings constant memory to "
                + end
                + " bytes, and a module has "
                + CONSTANT_BANK_BYTES
                + "; move it to global memory");
      }
    }
    constantBank = new int[(int) (end + Integer.BYTES - 1) / Integer.BYTES];
    for (int i = 0; i < addresses.length; i++) {
      add(new Symbol.Constant(constants.get(i), constantBank, addresses[i]));
    }
  }

  private void placeGlobal(Variable variable) {
    if (!memory.fits(variable.sizeBytes())) {
      throw refuse(
          variable,
          variable.name()
              + " needs "
              + variable.sizeBytes()
              + " bytes of device memory, and "
              + memory.availableBytes()
              + " are free");
    }
    Allocation allocation =
        memory.allocate(Demangler.demangle(variable.name()).name(), variable.sizeBytes());
    allocation.clear();
    add(new Symbol.Global(variable, allocation));
  }

  private void add(Symbol symbol) {
    symbols.add(symbol);
    byDeclaration.put(symbol.declaration(), symbol);
  }
}
