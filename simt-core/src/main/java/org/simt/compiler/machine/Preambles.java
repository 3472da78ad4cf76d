package org.simt.compiler.machine;

import java.util.ArrayList;
import java.util.List;
import org.simt.compiler.ir.BasicBlock;
import org.simt.compiler.ir.Node;
import org.simt.compiler.ir.Routine;
import org.simt.execute.isa.Operand;

/** Charges for what {@code ptxas} puts before the first of a group of instructions in a block. */
public final class Preambles {
  /** S2R, then the shifts and masks that find a lane's row and column in a fragment. */
  private static final String FRAGMENT_POSITION = "sAIaaAiI";

  /** Three LDS that no lane runs stand between a barrier and the LDGSTS after it. */
  private static final String COPY_PADDING = "aaa";

  private Preambles() {}

  /** Inserts them as nodes that only take time. */
  public static void insert(Routine routine) {
    for (BasicBlock block : routine.blocks()) {
      List<Node> nodes = new ArrayList<>();
      Operand position = null;
      boolean padded = false;
      for (Node node : block.nodes()) {
        if (node.is("wmma") && !node.has("mma")) {
          if (position == null) {
            position = routine.newRegister(Routine.TOKEN_BITS);
            nodes.add(
                Sequence.token("fragment position", FRAGMENT_POSITION, node.origin(), position));
          }
          node.await(position);
        } else if (node.is("cp") && node.has("global") && !padded) {
          nodes.add(Sequence.token("padding", COPY_PADDING, node.origin()));
          padded = true;
        }
        padded &= !node.is("bar") && !node.is("barrier");
        nodes.add(node);
      }
      block.setNodes(nodes);
    }
  }
}
