package org.simt.compiler.lower;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.simt.compiler.ir.CallSite;
import org.simt.compiler.ir.Node;
import org.simt.compiler.ir.Operands;
import org.simt.compiler.ir.Routine;
import org.simt.execute.isa.Form;
import org.simt.execute.isa.Opcode;
import org.simt.execute.isa.Operand;
import org.simt.execute.isa.Operand.Address;
import org.simt.execute.isa.Operand.Immediate;
import org.simt.execute.isa.Operand.Register;
import org.simt.execute.isa.SpaceName;
import org.simt.execute.warp.RuntimeFunction;
import org.simt.execute.warp.Space;
import org.simt.source.ptx.Expression;
import org.simt.source.ptx.Function;
import org.simt.source.ptx.StateSpace;
import org.simt.source.ptx.Statement;
import org.simt.source.ptx.Variable;

/**
 * Lowers {@code call}. The callee's frame starts with a slot for each result and then each
 * parameter; the caller copies into and out of them at no cost, as hardware passes registers.
 */
final class CallLowering {
  /** An argument or result: a parameter variable in the caller's frame, or a value. */
  private record Passed(Operand operand, long sizeBytes) {}

  private final CallGraph graph;
  private final Names names;
  private final BlockBuilder blocks;
  private final OperandLowering operands;

  CallLowering(CallGraph graph, Names names, BlockBuilder blocks, OperandLowering operands) {
    this.graph = graph;
    this.names = names;
    this.blocks = blocks;
    this.operands = operands;
  }

  static long slotBytes(long sizeBytes) {
    return Routine.alignUp(Math.max(sizeBytes, 1), Routine.FRAME_ALIGNMENT);
  }

  void lower(Statement.Instruction call) {
    Deque<Expression> parts = new ArrayDeque<>(call.operands());
    List<Expression> results = list(parts);
    if (!(parts.poll() instanceof Expression.Name target)) {
      throw blocks.refuse("call needs a function, or a register that points to one");
    }
    List<Expression> arguments = list(parts);
    Binding binding = names.lookUp(target.name());
    if (binding instanceof Binding.Code code) {
      Function callee = code.function();
      if (callee.kernel()) {
        throw blocks.refuse(callee.name() + " is a kernel, which can be launched but not called");
      }
      List<Passed> out = passed(results, callee.returns());
      List<Passed> in = passed(arguments, callee.parameters());
      if (!fits(out, callee.returns()) || !fits(in, callee.parameters())) {
        throw blocks.refuse(
            "the arguments or results of this call differ in number or size from those of "
                + callee.name()
                + ", at line "
                + callee.line());
      }
      TypeCheck types = new TypeCheck(names, Opcode.CALL.bare());
      blocks.refuseFor(call, types.objectionToPassing(results, callee.returns()));
      blocks.refuseFor(call, types.objectionToPassing(arguments, callee.parameters()));
      if (callee.body() == null && RuntimeFunction.named(callee.name()) == null) {
        throw blocks.refuse(
            callee.name()
                + " has no body in this module, and is not a function of the device runtime that simt has");
      }
      call(out, in, slots -> enter(callee, code.address(), slots));
      return;
    }
    if (!(operands.value(target, 1) instanceof Register pointer) || !pointer.isWide()) {
      throw blocks.refuse(target + " is neither a function nor a 64-bit register");
    }
    List<Passed> out = passed(results, List.of());
    List<Passed> in = passed(arguments, List.of());
    List<String> listed = listedTargets(parts.poll());
    CallSite site =
        graph.sharedSite(
            List.of(listed, sizes(out), sizes(in)),
            () ->
                candidates(listed).stream()
                    .filter(callee -> fits(out, callee.returns()) && fits(in, callee.parameters()))
                    .toList());
    call(out, in, slots -> blocks.add(Opcode.CALL.bare(), pointer).setCallSite(site));
  }

  private static List<Expression> list(Deque<Expression> parts) {
    return parts.peek() instanceof Expression.Arguments
        ? ((Expression.Arguments) parts.pop()).elements()
        : List.of();
  }

  private static List<Long> sizes(List<Passed> passed) {
    return passed.stream().map(Passed::sizeBytes).toList();
  }

  /** The {@code .calltargets} that a call names; none if it names a prototype. */
  private List<String> listedTargets(@Nullable Expression hint) {
    return hint instanceof Expression.Name name
            && names.lookUp(name.name()) instanceof Binding.Targets list
        ? list.declaration().targets()
        : List.of();
  }

  private List<Function> candidates(List<String> listed) {
    if (listed.isEmpty()) {
      return graph.pointerTargets();
    }
    List<Function> functions = new ArrayList<>();
    for (String target : listed) {
      if (!(names.lookUp(target) instanceof Binding.Code code)
          || code.function().body() == null
          || code.function().kernel()) {
        throw blocks.refuse(target + " is not a function that this module defines");
      }
      functions.add(code.function());
    }
    return functions;
  }

  private List<Passed> passed(List<Expression> expressions, List<Variable> declared) {
    List<Passed> passed = new ArrayList<>();
    for (Expression expression : expressions) {
      if (expression instanceof Expression.Name name
          && names.find(name.name()) instanceof Binding.Memory memory
          && memory.space() == Space.LOCAL
          && memory.declaration().space() == StateSpace.PARAM) {
        passed.add(
            new Passed(operands.address(name.name(), 0, false), memory.declaration().sizeBytes()));
        continue;
      }
      boolean known = passed.size() < declared.size();
      int bits =
          known && declared.get(passed.size()).sizeBytes() <= Integer.BYTES
              ? Integer.SIZE
              : Long.SIZE;
      Operand value = operands.value(expression, bits);
      if (Operands.isConstant(value)) {
        value = blocks.compute(Opcode.MOV.with("b" + bits), bits, value);
      }
      passed.add(
          new Passed(
              value, (long) elementBits(value) / Byte.SIZE * Operands.elements(value).size()));
    }
    return passed;
  }

  /** A last parameter with no size takes any number of bytes, or none. */
  private static boolean fits(List<Passed> passed, List<Variable> declared) {
    for (int i = 0; i < declared.size(); i++) {
      long bytes = declared.get(i).sizeBytes();
      if (bytes != 0
          && (i >= passed.size() || inWords(passed.get(i).sizeBytes()) != inWords(bytes))) {
        return false;
      }
    }
    return passed.size() <= declared.size();
  }

  private static long inWords(long bytes) {
    return Routine.alignUp(bytes, Integer.BYTES);
  }

  private void enter(Function callee, long address, List<Operand> slots) {
    if (callee.body() == null) {
      Node node = blocks.check(new Node(Opcode.EXTERN.with(callee.name()), slots, blocks.origin()));
      blocks.add(node).become(node.form().plus(CallSite.OUTGOING), slots);
    } else {
      blocks
          .add(Opcode.CALL.bare(), Immediate.of(address))
          .setCallSite(graph.siteOf(List.of(callee)));
    }
  }

  /**
   * Copies the arguments to their slots, lets {@code entry} add the call, and copies the results.
   */
  private void call(List<Passed> results, List<Passed> arguments, Consumer<List<Operand>> entry) {
    List<Passed> all = new ArrayList<>(results);
    all.addAll(arguments);
    List<Operand> slots = new ArrayList<>();
    long offset = 0;
    for (Passed passed : all) {
      if (slots.size() >= results.size()) {
        copy(passed, offset, true);
      }
      slots.add(new Address(blocks.routine().frameBase(), offset));
      offset += slotBytes(passed.sizeBytes());
    }
    entry.accept(slots);
    for (int i = 0; i < results.size(); i++) {
      copy(results.get(i), ((Address) slots.get(i)).offset(), false);
    }
  }

  private void copy(Passed passed, long slotOffset, boolean toCallee) {
    Operand base = blocks.routine().frameBase();
    if (!(passed.operand() instanceof Address home)) {
      transfer(passed.operand(), new Address(base, slotOffset), toCallee, true);
      return;
    }
    for (long at = 0; at < passed.sizeBytes(); ) {
      int bits = passed.sizeBytes() - at > Integer.BYTES ? Long.SIZE : Integer.SIZE;
      Register carrier = blocks.routine().newRegister(bits);
      Address own = new Address(base, home.offset() + at);
      Address slot = new Address(base, slotOffset + at);
      transfer(carrier, toCallee ? own : slot, false, !toCallee).setOwnsResults(true);
      transfer(carrier, toCallee ? slot : own, true, toCallee);
      at += bits / Byte.SIZE;
    }
  }

  /** A free load or store between registers and the frame. */
  Node transfer(Operand registers, Address address, boolean stores, boolean outgoing) {
    if (registers instanceof Operand.Predicate predicate) {
      return transferAsWord(predicate, address, stores, outgoing);
    }
    int count = Operands.elements(registers).size();
    String modifiers =
        SpaceName.FRAME + (count > 1 ? ".v" + count : "") + ".b" + elementBits(registers);
    Node node =
        blocks.check(
            stores
                ? blocks.add(Opcode.ST.with(modifiers), address, registers)
                : blocks.add(Opcode.LD.with(modifiers), registers, address));
    if (outgoing) {
      node.become(node.form().plus(CallSite.OUTGOING), node.operands());
    }

    return node;
  }

  private Node transferAsWord(
      Operand.Predicate predicate, Address address, boolean stores, boolean outgoing) {
    Operand zero = Immediate.of(0);
    if (stores) {
      Form select = Opcode.SELP.with("b32");
      return transfer(
          blocks.compute(select, Integer.SIZE, Immediate.of(1), zero, predicate),
          address,
          true,
          outgoing);
    }
    Register word = blocks.routine().newRegister(Integer.SIZE);
    transfer(word, address, false, outgoing);
    return blocks.add(Opcode.SETP.with("ne.b32"), predicate, word, zero);
  }

  private int elementBits(Operand registers) {
    if (registers instanceof Operand.Predicate) {
      return Integer.SIZE;
    }
    List<Operand> elements = Operands.elements(registers);
    if (elements.isEmpty() || !(elements.get(0) instanceof Register register)) {
      throw blocks.refuse(
          "a function's parameters and results must be .param variables or registers");
    }
    return register.bits();
  }
}
