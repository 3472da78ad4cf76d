package org.simt.compiler.lower;

import java.util.LinkedHashMap;
import java.util.Map;
import org.simt.execute.isa.Operand;
import org.simt.execute.isa.Operand.Address;
import org.simt.execute.isa.Operand.Immediate;
import org.simt.execute.warp.Space;
import org.simt.source.ptx.StateSpace;
import org.simt.source.ptx.Variable;

/**
 * The {@code .local} and {@code .reg} variables that PTX before 3.0 declares outside functions. A
 * thread has one of each, in the kernel's frame. Each function works on its own copy of a register,
 * which passes through that place at calls and returns, at no cost.
 */
final class ThreadVariables {
  private final Names names;
  private final BlockBuilder blocks;
  private final CallLowering calls;
  private final Map<Address, Operand> copies = new LinkedHashMap<>();

  ThreadVariables(Names names, BlockBuilder blocks, CallLowering calls) {
    this.names = names;
    this.blocks = blocks;
    this.calls = calls;
  }

  /** Binds the variables in a function. The kernel comes first, and gives each its address. */
  void declare(Map<Variable, Long> addresses) {
    if (blocks.routine().isKernel()) {
      addresses.replaceAll((variable, unset) -> names.reserve(variable));
    }
    addresses.forEach(this::declare);
    if (!blocks.routine().isKernel()) {
      takeOver();
    }
  }

  private void declare(Variable variable, long address) {
    if (variable.space() == StateSpace.LOCAL) {
      names.bind(variable.name(), new Binding.Memory(Space.LOCAL, address, variable));
      return;
    }
    names.declare(variable);
    Binding.Registers copy = (Binding.Registers) names.lookUp(variable.name());
    copies.put(new Address(Immediate.of(0), address), copy.operand());
  }

  /** Stores the registers, before another function goes on. */
  void handOver() {
    copies.forEach((place, copy) -> calls.transfer(copy, place, true, false));
  }

  /** Loads the registers, after another function has run. */
  void takeOver() {
    copies.forEach((place, copy) -> calls.transfer(copy, place, false, false));
  }
}
