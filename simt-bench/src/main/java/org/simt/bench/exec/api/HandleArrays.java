package org.simt.bench.exec.api;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.simt.bench.exec.channel.Pointer;
import org.simt.bench.exec.cuda.Call;
import org.simt.bench.exec.cuda.CudaError;
import org.simt.bench.exec.cuda.GraphNode;

/** The arrays of nodes that a program passes and asks for. */
final class HandleArrays {
  private static final int EDGE_DATA_BYTES = 8;

  private HandleArrays() {}

  static List<GraphNode> read(Call call, Pointer array, long count) {
    CudaError.INVALID_VALUE.unless(count >= 0);
    List<GraphNode> nodes = new ArrayList<>();
    for (long i = 0; i < count; i++) {
      long handle = array.plus(i * Long.BYTES).getLong();
      nodes.add(
          CudaError.INVALID_VALUE.ifNull(call.process().handles().find(GraphNode.class, handle)));
    }
    return nodes;
  }

  /**
   * Fills an array as far as its count says, with nulls after the last node, and sets the count to
   * the number of nodes in it. With no array, the count is set to that of all the nodes.
   *
   * @param edgeData null, or an array as long, in which every edge is said to be a plain one
   */
  static void write(List<GraphNode> nodes, Pointer array, Pointer edgeData, Pointer count) {
    if (array.isNull()) {
      count.putLong(nodes.size());
      return;
    }
    long room = count.getLong();
    CudaError.INVALID_VALUE.unless(
        (room > 0 || (room == 0 && nodes.isEmpty())) && room < Integer.MAX_VALUE / Long.BYTES);
    array.memory().require(array.address(), Math.max(1, room) * Long.BYTES, true);
    List<GraphNode> some = nodes.subList(0, Math.min((int) room, nodes.size()));
    array.write(bytesOf(some, (int) room));
    if (!edgeData.isNull()) {
      edgeData.write(Pointer.buffer((int) room * EDGE_DATA_BYTES));
    }
    count.putLong(some.size());
  }

  static ByteBuffer bytesOf(Collection<GraphNode> nodes, int room) {
    ByteBuffer handles = Pointer.buffer(room * Long.BYTES);
    nodes.forEach(node -> handles.putLong(node.value()));
    return handles;
  }
}
