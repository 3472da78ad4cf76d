package org.simt.compiler;

import org.simt.compiler.analysis.ControlFlow;
import org.simt.compiler.analysis.Joins;
import org.simt.compiler.ir.Architecture;
import org.simt.compiler.ir.BasicBlock;
import org.simt.compiler.ir.Node;
import org.simt.compiler.ir.Routine;
import org.simt.compiler.lower.LoweredKernel;
import org.simt.execute.program.Program;
import org.simt.memory.store.DeviceMemory;
import org.simt.source.link.LinkedModule;
import org.simt.source.ptx.PtxParser;

/**
 * A kernel with the registers and parameters of a {@link Snippet}, in a module of its own. Each
 * {@code "; "} ends a line, so that statement n is on line n.
 */
public record SmallKernel(LinkedModule module) {
  private static final String MODULE =
      ".version 8.0 .target sm_90 .address_size 64 %s .entry k(.param .u64 a, .param .u32 n) {"
          + " .reg .b32 r<16>; .reg .f32 f<16>; .reg .b64 d<16>; .reg .pred p<4>; %s ret; }";

  public static SmallKernel of(String statements) {
    return of("", statements);
  }

  public static SmallKernel of(String declarations, String statements) {
    return of(declarations, statements, new DeviceMemory(1 << 20));
  }

  public static SmallKernel of(String declarations, String statements, DeviceMemory memory) {
    String ptx = MODULE.formatted(declarations, (statements + " ").replace("; ", ";\n"));
    return new SmallKernel(LinkedModule.link(PtxParser.parse("k.ptx", ptx), memory));
  }

  public LoweredKernel lowered() {
    return LoweredKernel.of(module, module.kernel("k"), Architecture.SM_90);
  }

  /** The kernel as the first pass gets it. */
  public Routine routine() {
    Routine routine = lowered().routines().get(0);
    Joins.assign(new ControlFlow(routine));
    return routine;
  }

  /** The program with no pass run on it. */
  public Program program() {
    return KernelCompiler.compile(module, module.kernel("k"), CompileOptions.AS_WRITTEN);
  }

  /** The last node before the closing {@code exit}. */
  public static Node last(Routine routine) {
    return routine.nodes().get(routine.nodes().size() - 2);
  }

  /** The line on which a block starts, or 0 if it is empty. */
  public static int lineOf(BasicBlock block) {
    return block.nodes().isEmpty() ? 0 : block.nodes().get(0).origin().ptx().line();
  }
}
