package org.simt.compiler;

import org.simt.compiler.analysis.ControlFlow;
import org.simt.compiler.analysis.Joins;
import org.simt.compiler.analysis.Marks;
import org.simt.compiler.analysis.ProductsInFlight;
import org.simt.compiler.analysis.Provenance;
import org.simt.compiler.analysis.RoundedAddresses;
import org.simt.compiler.analysis.SpinLoops;
import org.simt.compiler.cost.Retargeting;
import org.simt.compiler.emit.Emitter;
import org.simt.compiler.ir.Node;
import org.simt.compiler.ir.Routine;
import org.simt.compiler.lower.LoweredKernel;
import org.simt.compiler.simplify.DeadCode;
import org.simt.execute.program.Program;
import org.simt.source.link.LinkedModule;
import org.simt.source.ptx.Function;

/** Compiles one kernel of a loaded module, with the functions that it can call. */
public final class KernelCompiler {
  private KernelCompiler() {}

  /**
   * Compiles a kernel. The result holds the module's addresses and nothing of any one launch.
   *
   * @throws org.simt.diagnostic.InvalidInputException if the kernel can reach an instruction that
   *     is malformed or that simt does not run
   */
  public static Program compile(LinkedModule module, Function kernel, CompileOptions options) {
    LoweredKernel lowered = LoweredKernel.of(module, kernel, options.architecture());
    Marks.number(lowered.routines());
    lowered.routines().forEach(ProductsInFlight::holdUntilWaits);
    boolean debug = module.inputOf(kernel).syntax().debug();
    boolean optimize = options.optimize() && !debug;
    if (!debug) {
      lowered.routines().forEach(Contraction::run);
    }
    if (!options.optimize()) {
      lowered.routines().forEach(Provenance::mark);
      RoundedAddresses.mark(lowered.routines(), debug);
    }
    SpinLoops.mark(lowered.routines());
    for (Routine routine : lowered.routines()) {
      Joins.assign(new ControlFlow(routine));
      if (optimize) {
        Optimizer.run(routine, options.architecture());
      } else {
        DeadCode.waiveCheckArithmetic(routine);
      }
      for (Node node : routine.nodes()) {
        node.setCost(Retargeting.costOf(node, options.architecture()));
      }
    }
    Marks.rank(lowered.routines());
    int registers = BackEnd.run(lowered.routines(), optimize, kernel.tuning(), options);
    return Emitter.emit(lowered.routines(), lowered.staticSharedBytes(), registers);
  }
}
