package org.simt.compiler.lower;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.simt.compiler.ir.BasicBlock;
import org.simt.compiler.ir.Node;
import org.simt.compiler.ir.Routine;
import org.simt.execute.isa.Form;
import org.simt.execute.isa.Opcode;
import org.simt.execute.isa.Operand;
import org.simt.execute.isa.Operand.Address;
import org.simt.execute.isa.Operand.Immediate;
import org.simt.execute.isa.Operand.Predicate;
import org.simt.execute.isa.Operand.Register;
import org.simt.execute.warp.ParameterBank;
import org.simt.execute.warp.Space;
import org.simt.source.java.JavaKernel;
import org.simt.source.link.ParameterLayout;
import org.simt.source.ptx.Function;
import org.simt.source.ptx.Statement;
import org.simt.source.ptx.Variable;

/** Lowers one function: its parameters, scopes, labels, branches and returns. */
final class FunctionLowering {
  private final Function function;
  private final CallGraph graph;
  private final Names names;
  private final BlockBuilder blocks;
  private final OperandLowering operands;
  private final InstructionLowering instructions;
  private final CallLowering calls;
  private final Legality legality;
  private final ThreadVariables threadVariables;

  /** The results that the function declares as registers, each with its slot in the frame. */
  private final Map<Address, Operand> resultRegisters = new LinkedHashMap<>();

  FunctionLowering(
      Function function, CallGraph graph, Names names, BlockBuilder blocks, Legality legality) {
    this.legality = legality;
    this.function = function;
    this.graph = graph;
    this.names = names;
    this.blocks = blocks;
    operands = new OperandLowering(names, blocks);
    instructions = new InstructionLowering(names, blocks, operands);
    calls = new CallLowering(graph, names, blocks, operands);
    threadVariables = new ThreadVariables(names, blocks, calls);
  }

  void lower() {
    names.enterScope();
    threadVariables.declare(graph.threadVariables());
    names.enterScope();
    if (function.kernel()) {
      declareKernelParameters();
    } else {
      declareFunctionParameters();
    }
    lower(requireNonNull(function.body()));
    blocks.moveTo(blocks.origin().ptx().line(), blocks.origin().source());
    leave(Opcode.RET);
    Routine routine = blocks.routine();
    if (function.tuning().pragmas().contains("nounroll")) {
      routine.blocks().forEach(BasicBlock::keepRolled);
    }
    EarlyExits.run(routine);
  }

  private void declareKernelParameters() {
    List<ParameterLayout.Parameter> layout = ParameterLayout.of(function).parameters();
    for (int i = 0; i < layout.size(); i++) {
      Variable parameter = function.parameters().get(i);
      int address = ParameterBank.ARGUMENTS + layout.get(i).offsetBytes();
      names.bind(parameter.name(), new Binding.Memory(Space.PARAMETER, address, parameter));
    }
  }

  private void declareFunctionParameters() {
    List<Variable> passed = new ArrayList<>(function.returns());
    passed.addAll(function.parameters());
    for (int i = 0; i < passed.size(); i++) {
      Variable variable = passed.get(i);
      names.declare(variable);
      if (names.lookUp(variable.name()) instanceof Binding.Registers registers) {
        Address slot = new Address(blocks.routine().frameBase(), names.reserve(variable));
        if (i < function.returns().size()) {
          resultRegisters.put(slot, registers.operand());
        } else {
          calls.transfer(registers.operand(), slot, false, false);
        }
      }
    }
  }

  private void lower(Statement.Scope scope) {
    names.enterScope();
    for (Statement statement : scope.statements()) {
      declareLabel(statement);
    }
    for (Statement statement : scope.statements()) {
      if (statement instanceof Statement.Instruction instruction) {
        lower(instruction);
      } else if (statement instanceof Statement.Scope inner) {
        lower(inner);
      } else if (statement instanceof Variable variable) {
        blocks.moveTo(variable.line(), null);
        names.declare(variable);
      } else if (statement instanceof Statement.Label label) {
        blocks.start(label(label.name()));
      } else if (statement instanceof Statement.Pragma pragma && pragma.text().equals("nounroll")) {
        blocks.current().keepRolled();
      }
    }
    names.leaveScope();
  }

  private void declareLabel(Statement statement) {
    if (statement instanceof Statement.Label label) {
      blocks.moveTo(label.line(), null);
      names.bind(label.name(), new Binding.Label(new BasicBlock()));
    } else if (statement instanceof Statement.Targets targets) {
      blocks.moveTo(targets.line(), null);
      names.bind(targets.name(), new Binding.Targets(targets));
    } else if (statement instanceof Statement.Prototype prototype) {
      blocks.moveTo(prototype.line(), null);
      names.bind(prototype.name(), new Binding.Prototype());
    }
  }

  private void lower(Statement.Instruction instruction) {
    blocks.moveTo(instruction.line(), instruction.source());
    if (instruction.guard() != null) {
      blocks.setGuard(operands.predicate(instruction.guard()));
    }
    Legality.Verdict verdict = legality.judge(instruction, blocks.parse(instruction), names);
    blocks.refuseFor(instruction, verdict.unavailable());
    Form form = verdict.form();
    switch (form.opcode()) {
      case BRA -> {
        expectForm(instruction, form, 1);
        String target = instruction.operands().get(0).toString();
        boolean written = blocks.guard() != null && !target.startsWith(JavaKernel.LIBRARY_LABEL);
        blocks.add(written ? Opcode.BRA.with(Node.AS_WRITTEN) : Opcode.BRA.bare());
        blocks.endBlock(List.of(label(target)));
      }
      case BRX -> {
        expectForm(instruction, form, 2);
        jumpThroughTable(instruction);
      }
      case CALL -> {
        expectForm(instruction, form, instruction.operands().size());
        threadVariables.handOver();
        calls.lower(instruction);
        threadVariables.takeOver();
      }
      case RET, EXIT -> {
        expectForm(instruction, form, 0);
        leave(form.opcode());
      }
      default -> {
        instructions.lower(instruction, form);
        blocks.refuseFor(instruction, verdict.illCombined());
        blocks.refuseFor(
            instruction,
            new OperandCheck(names, form).objection(instruction.operands(), verdict.operands()));
        if (form.opcode() == Opcode.TRAP && blocks.guard() == null) {
          blocks.endBlock(List.of());
        }
      }
    }
  }

  private void expectForm(Statement.Instruction instruction, Form form, int operandCount) {
    String start = "cannot run " + form + ": ";
    for (String modifier : form.modifiers()) {
      if (!(modifier.equals("uni") && form.opcode() != Opcode.EXIT)
          && !(modifier.equals("idx") && form.opcode() == Opcode.BRX)) {
        throw blocks.refuse(
            start + '.' + modifier + " is not a modifier that this instruction takes");
      }
    }
    if (instruction.operands().size() != operandCount) {
      throw blocks.refuse(
          start + "it takes " + operandCount + " operands, not " + instruction.operands().size());
    }
  }

  private BasicBlock label(String name) {
    if (!(names.lookUp(name) instanceof Binding.Label label)) {
      throw blocks.refuse(name + " is not a label");
    }
    return label.block();
  }

  private void jumpThroughTable(Statement.Instruction instruction) {
    Operand index = operands.value(instruction.operands().get(0), Integer.SIZE);
    if (!(index instanceof Immediate
        || (index instanceof Register register && !register.isWide()))) {
      throw blocks.refuse("the index of brx.idx must be a 32-bit register");
    }
    if (!(names.lookUp(instruction.operands().get(1).toString()) instanceof Binding.Targets table)
        || table.declaration().targets().isEmpty()) {
      throw blocks.refuse("brx.idx needs a list of .branchtargets");
    }
    List<BasicBlock> targets = new ArrayList<>();
    for (String target : table.declaration().targets()) {
      targets.add(label(target));
    }
    blocks.add(Opcode.BRX.bare(), index);
    blocks.endBlock(targets);
  }

  /** A kernel has no caller, so its {@code ret} ends the thread. */
  private void leave(Opcode written) {
    Opcode opcode = function.kernel() ? Opcode.EXIT : written;
    Predicate guard = blocks.guard();
    if (opcode == Opcode.RET) {
      threadVariables.handOver();
      resultRegisters.forEach((slot, registers) -> calls.transfer(registers, slot, true, false));
      if (guard != null) {
        blocks.add(Opcode.WRITTEN.bare(), guard).setGuard(null);
      }
    }
    blocks.add(
        guard != null && opcode == Opcode.EXIT ? opcode.with(Node.AS_WRITTEN) : opcode.bare());
    if (guard == null) {
      blocks.endBlock(List.of());
    }
  }
}
