package org.simt.compiler.schedule;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import org.simt.compiler.ir.BasicBlock;
import org.simt.compiler.ir.Node;
import org.simt.compiler.ir.Routine;
import org.simt.execute.isa.Effect;
import org.simt.execute.isa.Opcode;

/** Has the arithmetic after a wait for {@code wgmma} go first, until some needs its registers. */
public final class LateWaits {
  private LateWaits() {}

  public static void run(Routine routine) {
    for (BasicBlock block : routine.blocks()) {
      List<Node> nodes = block.nodes();
      for (int place = nodes.size() - 1; place >= 0; place--) {
        if (nodes.get(place).is(Opcode.WGMMA_WAIT_GROUP)) {
          delay(nodes, place);
        }
      }
    }
  }

  private static void delay(List<Node> nodes, int from) {
    BitSet needed = new BitSet();
    Arrays.stream(nodes.get(from).reads()).forEach(needed::set);
    for (int next = from + 1; next < nodes.size() && passes(nodes.get(next), needed); next++) {
      Collections.swap(nodes, next - 1, next);
    }
  }

  private static boolean passes(Node node, BitSet needed) {
    return node.effect() == Effect.PURE
        && Arrays.stream(node.reads()).noneMatch(needed::get)
        && Arrays.stream(node.writes()).noneMatch(needed::get);
  }
}
