package org.simt.compiler.lower;

import org.simt.compiler.ir.BasicBlock;
import org.simt.execute.isa.Operand;
import org.simt.execute.warp.Space;
import org.simt.source.ptx.DataType;
import org.simt.source.ptx.Function;
import org.simt.source.ptx.Statement;
import org.simt.source.ptx.Variable;

/** What a name stands for. */
sealed interface Binding {
  /** A register, a predicate, or a vector of them. */
  record Registers(Operand operand, DataType type) implements Binding {}

  /**
   * A variable in memory. A device function's parameters are {@link Space#LOCAL}.
   *
   * @param address in its own space; for a local variable, its offset in the frame
   */
  record Memory(Space space, long address, Variable declaration) implements Binding {}

  record Label(BasicBlock block) implements Binding {}

  record Code(Function function, long address) implements Binding {}

  /** A list of branch or call targets. */
  record Targets(Statement.Targets declaration) implements Binding {}

  /** A call prototype. */
  record Prototype() implements Binding {}
}
