package org.simt.compiler;

import org.jspecify.annotations.Nullable;
import org.simt.compiler.ir.Architecture;
import org.simt.compiler.lower.LoweredKernel;
import org.simt.diagnostic.InvalidInputException;
import org.simt.diagnostic.SourceLocation;
import org.simt.execute.isa.decode.InstructionSet;
import org.simt.source.link.LinkedModule;
import org.simt.source.ptx.Function;
import org.simt.source.ptx.PtxModule;
import org.simt.source.ptx.Statement;

/**
 * Refuses at once what a driver would refuse to load. A kernel that is right, but that simt cannot
 * run, must not stop the rest of its module, so only what is surely wrong counts.
 */
public final class ModuleCheck {
  private boolean hasMissingFeatures;

  private ModuleCheck() {}

  /**
   * Refuses a name that nothing defines, a word that is no instruction, and a module whose every
   * kernel is malformed.
   */
  public static void require(LinkedModule module, Architecture gpu) {
    module.requireDefined();
    ModuleCheck check = new ModuleCheck();
    for (Function function : module.functions()) {
      check.words(function.body(), module.inputOf(function).syntax().name());
    }
    if (!check.hasMissingFeatures) {
      requireOneKernel(module, gpu);
    }
  }

  /** Refuses a word that is no instruction, in an input that has yet to be linked. */
  public static void requireInstructions(PtxModule input) {
    input.functions().forEach(function -> new ModuleCheck().words(function.body(), input.name()));
  }

  private void words(@Nullable Statement statement, String file) {
    if (statement instanceof Statement.Scope scope) {
      scope.statements().forEach(inner -> words(inner, file));
    } else if (statement instanceof Statement.Instruction written) {
      if (InstructionSet.isMissing(written.name(), written.modifiers())) {
        hasMissingFeatures = true;
      } else {
        InstructionSet.parse(
            written.name(), written.modifiers(), SourceLocation.of(file, written.line()));
      }
    }
  }

  private static void requireOneKernel(LinkedModule module, Architecture gpu) {
    InvalidInputException first = null;
    for (Function kernel : module.kernels()) {
      try {
        LoweredKernel.of(module, kernel, gpu);
        return;
      } catch (InvalidInputException refusal) {
        first = first == null ? refusal : first;
      }
    }
    if (first != null) {
      throw first;
    }
  }
}
