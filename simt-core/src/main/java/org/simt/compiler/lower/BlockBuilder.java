package org.simt.compiler.lower;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.simt.compiler.ir.BasicBlock;
import org.simt.compiler.ir.Node;
import org.simt.compiler.ir.Routine;
import org.simt.diagnostic.InvalidInputException;
import org.simt.diagnostic.SourceLocation;
import org.simt.execute.isa.ConstantPool;
import org.simt.execute.isa.Decoder;
import org.simt.execute.isa.Form;
import org.simt.execute.isa.Operand;
import org.simt.execute.isa.Operand.Predicate;
import org.simt.execute.isa.Operand.Register;
import org.simt.execute.isa.decode.InstructionSet;
import org.simt.execute.program.Origin;
import org.simt.source.ptx.Statement;

/** Appends nodes to a routine, cutting it into blocks, and knows the statement being lowered. */
final class BlockBuilder {
  private final Routine routine;
  private final ConstantPool scratchConstants = new ConstantPool();
  private BasicBlock current = new BasicBlock();
  private boolean fallsThrough = true;
  private Origin origin;
  private @Nullable Predicate guard;

  BlockBuilder(Routine routine) {
    this.routine = routine;
    origin = routine.origin();
    routine.blocks().add(current);
  }

  Routine routine() {
    return routine;
  }

  BasicBlock current() {
    return current;
  }

  Origin origin() {
    return origin;
  }

  /** Moves on to a statement, which has no guard until one is set. */
  void moveTo(int line, @Nullable SourceLocation source) {
    origin = new Origin(SourceLocation.of(origin.ptx().file(), line), source);
    guard = null;
  }

  void setGuard(Predicate predicate) {
    guard = predicate;
  }

  @Nullable Predicate guard() {
    return guard;
  }

  InvalidInputException refuse(String cause) {
    return new InvalidInputException(origin.ptx(), cause);
  }

  /** Appends a node under the statement's guard. */
  Node add(Node node) {
    node.setGuard(guard);
    current.nodes().add(node);
    return node;
  }

  Node add(Form form, Operand... operands) {
    return add(Node.of(form, origin, operands));
  }

  /** Appends a node that computes a temporary, which needs no guard. */
  Register compute(Form form, int bits, Operand... sources) {
    Operand[] operands = new Operand[sources.length + 1];
    Register result = routine.newRegister(bits);
    operands[0] = result;
    System.arraycopy(sources, 0, operands, 1, sources.length);
    check(add(form, operands)).setGuard(null);
    return result;
  }

  /** The form of the statement, unless simt has no such instruction. */
  Form parse(Statement.Instruction instruction) {
    try {
      return InstructionSet.parse(instruction.name(), instruction.modifiers(), origin.ptx());
    } catch (InvalidInputException e) {
      throw inSource(e);
    }
  }

  /** Refuses a node that does not decode, before a pass can change or remove it. */
  Node check(Node node) {
    try {
      InstructionSet.decode(node.form(), node.operands(), origin.ptx(), scratchConstants);
    } catch (InvalidInputException e) {
      throw inSource(e);
    }
    return node;
  }

  /** Refuses the statement if there is a cause to. */
  void refuseFor(Statement.Instruction instruction, @Nullable String cause) {
    if (cause != null) {
      throw inSource(Decoder.refusal(origin.ptx(), instruction.opcode(), cause));
    }
  }

  private InvalidInputException inSource(InvalidInputException inPtx) {
    SourceLocation source = origin.source();
    return source == null
        ? inPtx
        : new InvalidInputException(source, String.valueOf(inPtx.getMessage()));
  }

  /** Ends the block after a branch, return or exit, which passes control on only if guarded. */
  void endBlock(List<BasicBlock> targets) {
    current.setTargets(targets);
    fallsThrough = guard != null;
    start(new BasicBlock());
  }

  void start(BasicBlock block) {
    if (fallsThrough) {
      current.setNext(block);
    }
    routine.blocks().add(block);
    current = block;
    fallsThrough = true;
  }
}
