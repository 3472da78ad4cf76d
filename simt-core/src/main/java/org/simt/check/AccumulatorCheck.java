package org.simt.check;

import org.simt.check.RegistersInFlight.Use;
import org.simt.diagnostic.Finding;
import org.simt.diagnostic.SourceLocation;
import org.simt.execute.program.Instruction;
import org.simt.execute.program.Program;
import org.simt.execute.warp.AsyncProduct;
import org.simt.execute.warp.Lanes;
import org.simt.execute.warp.Warp;

/**
 * Finds instructions that use the registers of a {@code wgmma} before the wait that covers it: any
 * use of an accumulator, but by a product of the same shape, and a write to A. It looks at the
 * program that runs, since arithmetic has no place in the kernel as written.
 */
final class AccumulatorCheck {
  private final Program running;
  private final Findings findings;

  AccumulatorCheck(Program running, Findings findings) {
    this.running = running;
    this.findings = findings;
  }

  void executing(RegistersInFlight inFlight, Warp warp, int lanes) {
    Instruction instruction = running.instructions().get(warp.executing());
    if (!inFlight.concerns(warp.registers()) || instruction.operation().concernsProducts()) {
      return;
    }
    Use sum = null;
    boolean readsWords = false;
    for (int row : instruction.reads()) {
      Use use = inFlight.of(row);
      sum = use != null && use.isSum() ? use : sum;
      readsWords |= row < running.registers().words();
    }
    boolean moves = instruction.onlyMoves() && readsWords;
    if (sum != null && !moves) {
      report(warp, lanes, "reads", sum);
    }
    Use result = moves && sum != null ? new Use(sum.pc(), sum.group(), sum.columns(), true) : null;
    for (int row : instruction.writes()) {
      Use use = inFlight.of(row);
      if (use != null && !use.moved() && !moves && sum == null) {
        report(warp, lanes, "writes", use);
      }
      if (use == null || use.moved() || moves) {
        inFlight.set(row, result);
      }
    }
  }

  /** A product starts, at a pc of the kernel as written. */
  void started(RegistersInFlight inFlight, Warp warp, int pc, AsyncProduct product) {
    if (inFlight.concerns(warp.registers())) {
      for (int row : product.factors()) {
        Use use = inFlight.of(row);
        if (use != null && use.isSum()) {
          report(warp, Lanes.ALL, "multiplies", use);
        }
      }
      for (int row : product.sums()) {
        Use use = inFlight.of(row);
        if (use != null && use.columns() != product.columns()) {
          report(
              warp, Lanes.ALL, use.isSum() ? "adds a product of another shape to" : "writes", use);
        }
      }
    }
    inFlight.start(warp.registers(), running.registers().words(), pc, product);
  }

  private void report(Warp warp, int lanes, String verb, Use use) {
    SourceLocation product = findings.placeOf(use.pc());
    findings.add(
        Finding.Kind.RACE,
        Findings.placeOf(running.instructions().get(warp.executing())),
        product,
        0,
        Integer.bitCount(lanes),
        () ->
            "%s %s %s of the wgmma at %s, which may still be running; commit it and wait for its group with wgmma.wait_group first"
                .formatted(
                    warp.describeThread(Lanes.first(lanes)),
                    verb,
                    use.isSum() ? "an accumulator" : "an input register",
                    product));
  }
}
