package org.simt.compiler.lower;

import java.util.List;
import org.simt.compiler.ir.Architecture;
import org.simt.compiler.ir.Routine;
import org.simt.execute.isa.rules.Edition;
import org.simt.source.link.LinkedModule;
import org.simt.source.ptx.Function;

/**
 * A kernel as written.
 *
 * @param routines the kernel, then each function that it can reach
 * @param staticSharedBytes where dynamic shared memory starts
 */
public record LoweredKernel(List<Routine> routines, int staticSharedBytes) {
  /** Lowers a kernel for a GPU, or refuses it with the place and the cause. */
  public static LoweredKernel of(LinkedModule module, Function kernel, Architecture gpu) {
    Edition edition = module.inputOf(kernel).syntax().edition();
    SharedLayout shared = new SharedLayout(0);
    List<Routine> routines = CallGraph.lower(module, kernel, shared, gpu.capability());
    if (!shared.isSettled()) {
      // A static variable turned up after the dynamic array had been placed.
      shared = new SharedLayout(shared.staticBytes());
      routines = CallGraph.lower(module, kernel, shared, gpu.capability());
    }
    if (!edition.letter().equals("a")) {
      shared.requirePortable(routines.get(0));
    }
    if (shared.holds(ReservedShared.AREA)) {
      Routine entry = routines.get(0);
      ReservedShared.clearAtEntry(
          entry, shared.addressOf(ReservedShared.AREA, entry.origin().ptx()));
    }
    return new LoweredKernel(routines, shared.staticBytes());
  }
}
