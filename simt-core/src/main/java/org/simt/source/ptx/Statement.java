package org.simt.source.ptx;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.simt.diagnostic.SourceLocation;

/** One thing in a function's body. Declarations are {@link Variable}s. */
public sealed interface Statement
    permits Variable,
        Statement.Scope,
        Statement.Label,
        Statement.Instruction,
        Statement.Pragma,
        Statement.Prototype,
        Statement.Targets {

  /** The line of the PTX text on which the statement starts. */
  int line();

  /** Statements in braces. Their variables and labels hide those of the scopes around them. */
  record Scope(List<Statement> statements, int line) implements Statement {}

  /** A place to branch to, visible in the whole of its scope. */
  record Label(String name, int line) implements Statement {}

  /**
   * An instruction, such as {@code @!%p1 ld.global.v2.f32 {%f1, %f2}, [%rd1+8];}.
   *
   * @param guard a {@link Expression.Name} or a {@link Expression.Not}; null when unguarded
   * @param name the opcode up to its first dot: {@code ld}
   * @param modifiers the rest of the opcode without dots: {@code global}, {@code v2}, {@code f32};
   *     {@code shared::cta} is one modifier
   * @param source the user's own line, which for inlined code is the outermost call; null without
   *     line information
   */
  record Instruction(
      @Nullable Expression guard,
      String name,
      List<String> modifiers,
      List<Expression> operands,
      int line,
      @Nullable SourceLocation source)
      implements Statement {

    /** The whole opcode: {@code ld.global.v2.f32}. */
    public String opcode() {
      return modifiers.isEmpty() ? name : name + '.' + String.join(".", modifiers);
    }

    /** The instruction as PTX, with single spaces and no semicolon. */
    @Override
    public String toString() {
      String text = guard == null ? opcode() : "@" + guard + ' ' + opcode();
      return operands.isEmpty() ? text : text + ' ' + Expression.join(operands);
    }
  }

  /** One string of a {@code .pragma}, such as {@code nounroll}. */
  record Pragma(String text, int line) implements Statement {}

  /** {@code name: .callprototype (returns) _ (parameters);}, which an indirect call names. */
  record Prototype(String name, List<Variable> returns, List<Variable> parameters, int line)
      implements Statement {}

  /**
   * {@code name: .branchtargets labels;} for {@code brx.idx}, or {@code name: .calltargets
   * functions;} for an indirect call.
   */
  record Targets(String name, boolean calls, List<String> targets, int line) implements Statement {}
}
