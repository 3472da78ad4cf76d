package org.simt.bench.exec.api;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.BiConsumer;
import org.simt.bench.exec.channel.Pointer;
import org.simt.bench.exec.cuda.Call;
import org.simt.bench.exec.cuda.CudaError;
import org.simt.bench.exec.cuda.Graph;
import org.simt.bench.exec.cuda.GraphNode;
import org.simt.bench.exec.cuda.HostFunction;
import org.simt.bench.exec.cuda.UserObject;

/**
 * Graphs, their edges, and the objects that they hold. CUDA 13 gives edges data, which can only let
 * a kernel start sooner than it does here.
 */
final class GraphCalls {
  private static final int NO_DESTRUCTOR_SYNC = 1;
  private static final int MOVE = 1;

  private GraphCalls() {}

  @Serves({"cudaGraphCreate", "cuGraphCreate"})
  static void create(Call call, Pointer handle, int flags) {
    CudaError.INVALID_VALUE.unless(flags == 0 && !handle.isNull());
    handle.putLong(new Graph(call.process()).value());
  }

  @Serves({"cudaGraphDestroy", "cuGraphDestroy"})
  static void destroy(Call call, Graph graph) {
    graph.destroy();
  }

  @Serves({"cudaGraphClone", "cuGraphClone"})
  static void copy(Call call, Pointer handle, Graph graph) {
    CudaError.INVALID_VALUE.unless(!handle.isNull());
    handle.putLong(graph.copy().value());
  }

  @Serves({"cudaGraphNodeFindInClone", "cuGraphNodeFindInClone"})
  static void findInClone(Call call, Pointer handle, GraphNode original, Graph clone) {
    handle.putLong(clone.cloneOf(original).value());
  }

  @Serves({"cudaGraphDestroyNode", "cuGraphDestroyNode"})
  static void destroyNode(Call call, GraphNode node) {
    node.graph().remove(node);
    call.process().captures().forget(node);
  }

  @Serves({"cudaGraphNodeGetType", "cuGraphNodeGetType"})
  static void getType(Call call, GraphNode node, Pointer type) {
    type.putInt(node.type().number());
  }

  @Serves({"cudaGraphGetNodes", "cuGraphGetNodes"})
  static void getNodes(Call call, Graph graph, Pointer nodes, Pointer count) {
    HandleArrays.write(graph.nodes(), nodes, call.at(0), count);
  }

  @Serves({"cudaGraphGetRootNodes", "cuGraphGetRootNodes"})
  static void getRoots(Call call, Graph graph, Pointer nodes, Pointer count) {
    List<GraphNode> roots =
        graph.nodes().stream().filter(node -> node.dependencies().isEmpty()).toList();
    HandleArrays.write(roots, nodes, call.at(0), count);
  }

  @Serves({"cudaGraphGetEdges@12", "cuGraphGetEdges"})
  static void getEdges(Call call, Graph graph, Pointer from, Pointer to, Pointer count) {
    getEdges(call, graph, from, to, call.at(0), count);
  }

  @Serves({"cudaGraphGetEdges@13", "cudaGraphGetEdges_v2", "cuGraphGetEdges_v2"})
  static void getEdges(
      Call call, Graph graph, Pointer from, Pointer to, Pointer data, Pointer count) {
    CudaError.INVALID_VALUE.unless(from.isNull() == to.isNull());
    List<GraphNode> starts = new ArrayList<>();
    List<GraphNode> ends = new ArrayList<>();
    for (GraphNode node : graph.nodes()) {
      starts.addAll(Collections.nCopies(node.dependents().size(), node));
      ends.addAll(node.dependents());
    }
    long room = count.getLong();
    HandleArrays.write(starts, from, data, count);
    count.putLong(room);
    HandleArrays.write(ends, to, data, count);
  }

  @Serves({"cudaGraphNodeGetDependencies@12", "cuGraphNodeGetDependencies"})
  static void getDependencies(Call call, GraphNode node, Pointer nodes, Pointer count) {
    getDependencies(call, node, nodes, call.at(0), count);
  }

  @Serves({
    "cudaGraphNodeGetDependencies@13",
    "cudaGraphNodeGetDependencies_v2",
    "cuGraphNodeGetDependencies_v2"
  })
  static void getDependencies(
      Call call, GraphNode node, Pointer nodes, Pointer data, Pointer count) {
    HandleArrays.write(node.dependencies(), nodes, data, count);
  }

  @Serves({"cudaGraphNodeGetDependentNodes@12", "cuGraphNodeGetDependentNodes"})
  static void getDependents(Call call, GraphNode node, Pointer nodes, Pointer count) {
    getDependents(call, node, nodes, call.at(0), count);
  }

  @Serves({
    "cudaGraphNodeGetDependentNodes@13",
    "cudaGraphNodeGetDependentNodes_v2",
    "cuGraphNodeGetDependentNodes_v2"
  })
  static void getDependents(Call call, GraphNode node, Pointer nodes, Pointer data, Pointer count) {
    HandleArrays.write(node.dependents(), nodes, data, count);
  }

  @Serves({"cudaGraphAddDependencies@12", "cuGraphAddDependencies"})
  static void addEdges(Call call, Graph graph, Pointer from, Pointer to, long count) {
    forEachEdge(call, from, to, count, graph::addEdge);
  }

  @Serves({
    "cudaGraphAddDependencies@13",
    "cudaGraphAddDependencies_v2",
    "cuGraphAddDependencies_v2"
  })
  static void addEdges(Call call, Graph graph, Pointer from, Pointer to, long data, long count) {
    addEdges(call, graph, from, to, count);
  }

  @Serves({"cudaGraphRemoveDependencies@12", "cuGraphRemoveDependencies"})
  static void removeEdges(Call call, Graph graph, Pointer from, Pointer to, long count) {
    forEachEdge(call, from, to, count, graph::removeEdge);
  }

  @Serves({
    "cudaGraphRemoveDependencies@13",
    "cudaGraphRemoveDependencies_v2",
    "cuGraphRemoveDependencies_v2"
  })
  static void removeEdges(Call call, Graph graph, Pointer from, Pointer to, long data, long count) {
    removeEdges(call, graph, from, to, count);
  }

  @Serves({"cudaUserObjectCreate", "cuUserObjectCreate"})
  static void createObject(
      Call call, Pointer handle, long data, Pointer destructor, int count, int flags) {
    CudaError.INVALID_VALUE.unless(count > 0 && flags == NO_DESTRUCTOR_SYNC && !handle.isNull());
    UserObject object = new UserObject(call.process(), HostFunction.of(destructor, data));
    object.retain(count);
    handle.putLong(object.value());
  }

  @Serves({"cudaUserObjectRetain", "cuUserObjectRetain"})
  static void retainObject(Call call, UserObject object, int count) {
    CudaError.INVALID_VALUE.unless(count > 0);
    object.retain(count);
  }

  @Serves({"cudaUserObjectRelease", "cuUserObjectRelease"})
  static void releaseObject(Call call, UserObject object, int count) {
    object.letGo(count);
  }

  @Serves({"cudaGraphRetainUserObject", "cuGraphRetainUserObject"})
  static void giveObject(Call call, Graph graph, UserObject object, int count, int flags) {
    CudaError.INVALID_VALUE.unless(
        count > 0 && (flags == 0 || (flags == MOVE && count <= object.heldByProgram())));
    graph.retain(object.references(), count);
    if (flags == MOVE) {
      object.letGo(count);
    }
  }

  @Serves({"cudaGraphReleaseUserObject", "cuGraphReleaseUserObject"})
  static void takeObject(Call call, Graph graph, UserObject object, int count) {
    graph.letGo(object.references(), count);
  }

  private static void forEachEdge(
      Call call, Pointer from, Pointer to, long count, BiConsumer<GraphNode, GraphNode> action) {
    List<GraphNode> starts = HandleArrays.read(call, from, count);
    List<GraphNode> ends = HandleArrays.read(call, to, count);
    for (int i = 0; i < starts.size(); i++) {
      action.accept(starts.get(i), ends.get(i));
    }
  }
}
