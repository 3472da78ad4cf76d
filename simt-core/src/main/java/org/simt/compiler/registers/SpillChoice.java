package org.simt.compiler.registers;

import java.util.Arrays;
import java.util.BitSet;
import org.simt.compiler.analysis.ControlFlow;
import org.simt.compiler.analysis.Loop;
import org.simt.compiler.analysis.Loops;
import org.simt.compiler.analysis.ProductsInFlight;
import org.simt.compiler.ir.BasicBlock;
import org.simt.compiler.ir.Node;
import org.simt.compiler.ir.Routine;

/**
 * Chooses the registers to keep in memory. Wherever too many are live, it takes those that relieve
 * the most crowded instructions for the fewest loads and stores.
 */
final class SpillChoice {
  /** How much more often code is taken to run for each loop around it. */
  private static final double LOOP_TRIPS = 8;

  /** With more live values than this most must go anyway, and choosing takes quadratic time. */
  private static final int HOPELESS_PEAK = 1000;

  private final Pressure pressure;
  private final int limit;
  private final double[] accesses;
  private final int[] crowdedNodes;
  private final BitSet chosen = new BitSet();

  /** All that take a register, but for tokens, which have no value here to store. */
  private final BitSet spillable = new BitSet();

  private SpillChoice(Routine routine, Pressure pressure, int limit) {
    this.pressure = pressure;
    this.limit = limit;
    accesses = new double[routine.registerCount()];
    crowdedNodes = new int[routine.registerCount()];
    for (int register = 0; register < accesses.length; register++) {
      spillable.set(
          register, pressure.width(register) > 0 && routine.bits(register) != Routine.TOKEN_BITS);
    }
    // The tensor core uses these after its instruction has issued.
    spillable.andNot(ProductsInFlight.usedIn(routine));
  }

  static BitSet of(Routine routine, Pressure pressure, int limit) {
    SpillChoice choice = new SpillChoice(routine, pressure, limit);
    if (pressure.peak() > HOPELESS_PEAK) {
      return choice.spillable;
    }
    Loops loops = new Loops(new ControlFlow(routine));
    for (BasicBlock block : routine.blocks()) {
      choice.countAccesses(block, loops);
    }
    pressure.walk(Packing.TIGHT, (node, live, filled) -> choice.countCrowding(live, filled));
    pressure.walk(Packing.TIGHT, choice::relieve);
    return choice.chosen;
  }

  private void countAccesses(BasicBlock block, Loops loops) {
    double runs = 1;
    for (Loop loop = loops.around(block); loop != null; loop = loop.parent()) {
      runs *= LOOP_TRIPS;
    }
    for (Node node : block.nodes()) {
      for (int register : node.reads()) {
        accesses[register] += runs;
      }
      for (int register : node.writes()) {
        accesses[register] += runs;
      }
    }
  }

  private void countCrowding(BitSet live, int filled) {
    if (filled > limit) {
      live.stream().forEach(register -> crowdedNodes[register]++);
    }
  }

  private void relieve(Node node, BitSet live, int filled) {
    if (filled <= limit) {
      return;
    }
    // The node's own operands need a register here even if they are spilled.
    BitSet idle = (BitSet) live.clone();
    Arrays.stream(node.reads()).forEach(idle::clear);
    Arrays.stream(node.writes()).forEach(idle::clear);
    int excess = filled - limit - idle.stream().filter(chosen::get).map(pressure::width).sum();
    idle.andNot(chosen);
    idle.and(spillable);
    while (excess > 0) {
      int victim = cheapest(idle);
      if (victim < 0) {
        return;
      }
      chosen.set(victim);
      idle.clear(victim);
      excess -= pressure.width(victim);
    }
  }

  private int cheapest(BitSet candidates) {
    int best = -1;
    for (int next = candidates.nextSetBit(0); next >= 0; next = candidates.nextSetBit(next + 1)) {
      if (best < 0 || price(next) < price(best)) {
        best = next;
      }
    }
    return best;
  }

  private double price(int register) {
    return accesses[register] / (crowdedNodes[register] * pressure.width(register));
  }
}
