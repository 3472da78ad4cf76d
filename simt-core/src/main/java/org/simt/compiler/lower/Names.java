package org.simt.compiler.lower;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import org.simt.compiler.ir.Routine;
import org.simt.diagnostic.spelling.Spelling;
import org.simt.execute.isa.Operand;
import org.simt.execute.isa.Operand.Vector;
import org.simt.execute.warp.Space;
import org.simt.source.link.LinkedInput;
import org.simt.source.link.LinkedModule;
import org.simt.source.link.Symbol;
import org.simt.source.ptx.DataType;
import org.simt.source.ptx.Expression;
import org.simt.source.ptx.Function;
import org.simt.source.ptx.StateSpace;
import org.simt.source.ptx.Variable;

/** The names in scope at one point of a function, and the storage that its declarations get. */
final class Names {
  /** CUDA's limit on a thread's local memory. */
  private static final long FRAME_LIMIT_BYTES = 512 << 10;

  private record Scope(Map<String, Binding> bindings, Map<String, Variable> ranges) {}

  private final LinkedModule module;
  private final LinkedInput input;
  private final Map<String, Variable> moduleVariables;
  private final SharedLayout shared;
  private final BlockBuilder blocks;
  private final Deque<Scope> scopes = new ArrayDeque<>();

  Names(LinkedModule module, LinkedInput input, SharedLayout shared, BlockBuilder blocks) {
    this.module = module;
    this.input = input;
    moduleVariables = input.variables();
    this.shared = shared;
    this.blocks = blocks;
  }

  void enterScope() {
    scopes.push(new Scope(new HashMap<>(), new HashMap<>()));
  }

  void leaveScope() {
    scopes.pop();
  }

  void bind(String name, Binding binding) {
    if (scopes.element().bindings().putIfAbsent(name, binding) != null) {
      throw blocks.refuse(name + " is declared twice in one scope");
    }
  }

  /** The register, or the constant 0, from which a variable's address counts. */
  Operand baseOf(Binding.Memory memory) {
    return isInFrame(memory) ? blocks.routine().frameBase() : Operand.Immediate.of(0);
  }

  /** Whether a variable is one that each call of the function has its own copy of. */
  boolean isInFrame(Binding.Memory memory) {
    return memory.space() == Space.LOCAL
        && !memory.declaration().equals(moduleVariables.get(memory.declaration().name()));
  }

  /** Gives a variable its storage. Each register of a range is made when it is first used. */
  void declare(Variable variable) {
    if (variable.range() > 0) {
      if (scopes.element().ranges().put(variable.name(), variable) != null) {
        throw blocks.refuse(variable.name() + " is declared twice in one scope");
      }
    } else {
      bind(variable.name(), allocate(variable));
    }
  }

  Binding lookUp(String name) {
    Binding binding = find(name);
    if (binding == null) {
      throw blocks.refuse(name + " is not declared" + Spelling.suggest(name, visibleNames()));
    }
    return binding;
  }

  @Nullable Binding find(String name) {
    for (Scope scope : scopes) {
      Binding binding = scope.bindings().get(name);
      Variable range = binding == null ? rangeOf(name, scope) : null;
      if (range != null) {
        binding = allocate(range);
        scope.bindings().put(name, binding);
      }
      if (binding != null) {
        return binding;
      }
    }
    Variable variable = moduleVariables.get(name);
    if (variable != null) {
      return allocate(variable);
    }
    Function function = input.function(name);
    return function == null ? null : new Binding.Code(function, module.addressOf(function));
  }

  /** The variable whose address an operand is, if it is one. */
  Binding.@Nullable Memory variableIn(Expression operand) {
    String name = operand instanceof Expression.Address ? null : Expression.nameIn(operand);
    return name != null && find(name) instanceof Binding.Memory memory ? memory : null;
  }

  /** The register that an operand is, or selects a part of; else null. */
  Binding.@Nullable Registers registersIn(Expression operand) {
    String name = withoutSelector(operand);
    return name != null && find(name) instanceof Binding.Registers found ? found : null;
  }

  /** The special register that an operand names, without its selector; else null. */
  @Nullable String specialRegisterIn(Expression operand) {
    String name = withoutSelector(operand);
    return name != null && isSpecialRegister(name) ? name : null;
  }

  private static @Nullable String withoutSelector(Expression operand) {
    return operand instanceof Expression.Name whole
        ? whole.name()
        : operand instanceof Expression.Component part ? part.name() : null;
  }

  /** No special register has a name as short as {@code %r7} or {@code %rd12}, but for %pm0. */
  boolean isSpecialRegister(String name) {
    int letters = name.length();
    while (Character.isDigit(name.charAt(letters - 1))) {
      letters--;
    }
    return name.startsWith("%")
        && (letters > "%rd".length() || name.startsWith("%pm"))
        && find(name) == null;
  }

  private static @Nullable Variable rangeOf(String name, Scope scope) {
    long number = 0;
    long unit = 1;
    for (int at = name.length() - 1; at > 0 && unit < Integer.MAX_VALUE; at--, unit *= 10) {
      int digit = name.charAt(at) - '0';
      if (digit < 0 || digit > 9) {
        break;
      }
      number += digit * unit;
      Variable range = scope.ranges().get(name.substring(0, at));
      if (range != null && number < range.range() && (digit != 0 || unit == 1)) {
        return range;
      }
    }
    return null;
  }

  private Binding allocate(Variable variable) {
    if (variable.space() == StateSpace.REG) {
      return new Binding.Registers(registers(variable), variable.type());
    }
    if (variable.space() == StateSpace.SHARED) {
      return new Binding.Memory(Space.SHARED, sharedAddress(variable), variable);
    }
    if (!variable.isModuleData()) {
      return new Binding.Memory(Space.LOCAL, reserve(variable), variable);
    }
    Symbol symbol = module.variable(variable);
    if (symbol == null) {
      throw blocks.refuse(variable.name() + " is .extern, and this module does not define it");
    }
    Space space = variable.space() == StateSpace.GLOBAL ? Space.GLOBAL : Space.CONSTANT;
    return new Binding.Memory(space, symbol.address(), variable);
  }

  /** The generic address of the first byte of the module's constant memory. */
  long constantBase() {
    return module.constantBase();
  }

  long sharedAddress(Variable variable) {
    return shared.addressOf(variable, blocks.origin().ptx());
  }

  /** Reserves a variable's place in the frame. A parameter takes whole slots of the call area. */
  long reserve(Variable variable) {
    Routine routine = blocks.routine();
    long offset =
        variable.space() == StateSpace.LOCAL
            ? routine.reserve(variable.sizeBytes(), variable.alignmentBytes())
            : routine.reserve(
                CallLowering.slotBytes(variable.sizeBytes()), Routine.FRAME_ALIGNMENT);
    if (routine.frameBytes() > FRAME_LIMIT_BYTES) {
      throw blocks.refuse(
          variable.name()
              + " brings the stack frame to "
              + routine.frameBytes()
              + " bytes, and a thread has "
              + FRAME_LIMIT_BYTES
              + "; move it to global memory");
    }
    return offset;
  }

  private Operand registers(Variable variable) {
    if (!variable.dimensions().isEmpty()) {
      throw blocks.refuse(variable.name() + " is an array, which registers cannot be; use .local");
    }
    Routine routine = blocks.routine();
    int bits = Byte.SIZE * variable.type().bytes();
    List<Operand> parts = new ArrayList<>();
    for (int i = 0; i < variable.vectorLength() * Math.max(1, bits / Long.SIZE); i++) {
      parts.add(
          variable.type() == DataType.PRED
              ? routine.newPredicate()
              : routine.newRegister(Math.min(bits, Long.SIZE)));
    }
    return parts.size() == 1 ? parts.get(0) : new Vector(parts);
  }

  private Set<String> visibleNames() {
    Set<String> names = new TreeSet<>(moduleVariables.keySet());
    for (Scope scope : scopes) {
      names.addAll(scope.bindings().keySet());
    }
    for (Function function : input.syntax().functions()) {
      names.add(function.name());
    }
    return names;
  }
}
