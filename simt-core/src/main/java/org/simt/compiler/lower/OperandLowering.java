package org.simt.compiler.lower;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.simt.compiler.ir.Operands;
import org.simt.execute.isa.Form;
import org.simt.execute.isa.Opcode;
import org.simt.execute.isa.Operand;
import org.simt.execute.isa.Operand.Address;
import org.simt.execute.isa.Operand.Immediate;
import org.simt.execute.isa.Operand.LaunchValue;
import org.simt.execute.isa.Operand.Pair;
import org.simt.execute.isa.Operand.Predicate;
import org.simt.execute.isa.Operand.Register;
import org.simt.execute.isa.Operand.Special;
import org.simt.execute.isa.Operand.Vector;
import org.simt.execute.warp.ParameterBank;
import org.simt.source.ptx.Expression;
import org.simt.source.ptx.Variable;

/** Resolves the operands of an instruction. */
final class OperandLowering {
  private final Names names;
  private final BlockBuilder blocks;

  OperandLowering(Names names, BlockBuilder blocks) {
    this.names = names;
    this.blocks = blocks;
  }

  /** An operand that is a register or a value; a variable's name is its address. */
  Operand value(Expression expression, int sinkBits) {
    if (expression instanceof Expression.Name name) {
      return named(name.name());
    }
    if (expression instanceof Expression.Int integer) {
      return Immediate.of(integer.value());
    }
    if (expression instanceof Expression.Real real) {
      return new Immediate(
          real.bits(), real.single() ? Immediate.Notation.F32 : Immediate.Notation.F64);
    }
    if (expression instanceof Expression.Component component) {
      return component(component);
    }
    if (expression instanceof Expression.Negated negated) {
      Operand operand = value(negated.operand(), sinkBits);
      return operand instanceof Operand.Part part
          ? new Operand.Part(part.whole(), part.selector(), true)
          : new Operand.Part(operand, "", true);
    }
    if (expression instanceof Expression.Not) {
      return predicate(expression);
    }
    if (expression instanceof Expression.Sink) {
      return sinkBits == 1
          ? blocks.routine().newPredicate()
          : blocks.routine().newRegister(sinkBits);
    }
    if (expression instanceof Expression.Pair pair) {
      return new Pair(value(pair.first(), sinkBits), value(pair.second(), 1));
    }
    if (expression instanceof Expression.Vector vector) {
      List<Operand> elements = new ArrayList<>();
      for (Expression element : vector.elements()) {
        elements.add(value(element, sinkBits));
      }
      return new Vector(elements);
    }
    if (expression instanceof Expression.Offset offset) {
      return sum(address(offset.name(), offset.offsetBytes(), false));
    }
    if (expression instanceof Expression.Element element) {
      return sum(element(element, false));
    }
    throw blocks.refuse("simt cannot use " + expression + " as an operand here");
  }

  Predicate predicate(Expression expression) {
    Operand operand =
        expression instanceof Expression.Not not ? named(not.name()) : value(expression, 1);
    if (!(operand instanceof Predicate predicate)) {
      throw blocks.refuse(expression + " must be a predicate register");
    }
    return expression instanceof Expression.Not ? Operands.not(predicate) : predicate;
  }

  private Operand named(String name) {
    Binding binding = names.find(name);
    if (binding == null && names.isSpecialRegister(name)) {
      return special(name);
    }
    if (binding instanceof Binding.Registers registers) {
      return registers.operand();
    }
    if (binding instanceof Binding.Code code) {
      return Immediate.of(code.address());
    }
    return sum(address(name, 0, false));
  }

  private Operand special(String name) {
    if (name.startsWith(ReservedShared.REGISTER_PREFIX)) {
      long offset = ReservedShared.read(name, names.sharedAddress(ReservedShared.AREA));
      return offset < 0 ? new Special(name) : Immediate.of(offset);
    }
    return switch (name) {
      case "%dynamic_smem_size" ->
          new LaunchValue(ParameterBank.DYNAMIC_SHARED_BYTES, Integer.BYTES, false);
      case "%current_graph_exec" -> Immediate.of(0);
      default -> new Special(name);
    };
  }

  private Operand component(Expression.Component component) {
    String selector = component.selector();
    int index = selector.length() == 1 ? "xyzwrgba".indexOf(selector.charAt(0)) % 4 : -1;
    Operand whole = named(component.name());
    if (whole instanceof Special special) {
      boolean ofBlock = special.name().equals("%ntid");
      if ((ofBlock || special.name().equals("%nctaid")) && index >= 0 && index < 3) {
        int first = ofBlock ? ParameterBank.BLOCK_SIZE : ParameterBank.GRID_SIZE;
        return new LaunchValue(first + Integer.BYTES * index, Integer.BYTES, false);
      }
      if (index == 3 && special.name().matches("%.*(tid|ctaid|clusterid)")) {
        return Immediate.of(0);
      }
      return new Special(
          index < 0 ? component.toString() : special.name() + '.' + "xyzw".charAt(index));
    }
    if (whole instanceof Vector vector && index >= 0 && index < vector.elements().size()) {
      return vector.elements().get(index);
    }
    if (whole instanceof Register && index < 0) {
      return new Operand.Part(whole, selector, false);
    }
    throw blocks.refuse("simt cannot select ." + selector + " of " + component.name());
  }

  /**
   * The place that a load or store names.
   *
   * @param generic whether the instruction names no space, so that a variable is seen through its
   *     space's window
   */
  Address address(@Nullable String base, long offsetBytes, boolean generic) {
    if (base == null) {
      return new Address(Immediate.of(0), offsetBytes);
    }
    Binding binding = names.lookUp(base);
    if (binding instanceof Binding.Registers registers
        && registers.operand() instanceof Register register) {
      return new Address(register, offsetBytes);
    }
    if (!(binding instanceof Binding.Memory memory)) {
      throw blocks.refuse(base + " is neither a variable nor a register that can hold an address");
    }
    long address = memory.address() + offsetBytes + (generic ? memory.space().windowBase() : 0);
    return new Address(names.baseOf(memory), address);
  }

  Address element(Expression.Element element, boolean generic) {
    if (!(names.lookUp(element.array()) instanceof Binding.Memory memory)) {
      throw blocks.refuse(element.array() + " is not an array");
    }
    Variable array = memory.declaration();
    long strideBytes = (long) array.type().bytes() * array.vectorLength();
    Address start = address(element.array(), element.index() * strideBytes, generic);
    if (element.register() == null) {
      return start;
    }
    Operand index = named(element.register());
    Form mad =
        Opcode.MAD.with(
            index instanceof Register register && register.isWide() ? "lo.s64" : "wide.s32");
    Register base = blocks.compute(mad, Long.SIZE, index, Immediate.of(strideBytes), start.base());
    return new Address(base, start.offset());
  }

  private Operand sum(Address address) {
    if (address.base() instanceof Register register) {
      int bits = Math.max(register.bits(), Short.SIZE);
      return blocks.compute(
          Opcode.ADD.with("u" + bits), bits, register, Immediate.of(address.offset()));
    }
    return Immediate.of(address.offset());
  }
}
