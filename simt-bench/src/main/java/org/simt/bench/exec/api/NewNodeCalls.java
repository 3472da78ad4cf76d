package org.simt.bench.exec.api;

import java.util.OptionalInt;
import org.simt.bench.exec.channel.Pointer;
import org.simt.bench.exec.cuda.Call;
import org.simt.bench.exec.cuda.Condition;
import org.simt.bench.exec.cuda.Conditional;
import org.simt.bench.exec.cuda.Copy;
import org.simt.bench.exec.cuda.CudaContext;
import org.simt.bench.exec.cuda.CudaError;
import org.simt.bench.exec.cuda.CudaEvent;
import org.simt.bench.exec.cuda.Graph;
import org.simt.bench.exec.cuda.GraphMemory;
import org.simt.bench.exec.cuda.GraphNode;
import org.simt.bench.exec.cuda.NodeType;
import org.simt.bench.exec.cuda.Work;

/** Adding a node of each type to a graph, after some others. */
final class NewNodeCalls {
  private NewNodeCalls() {}

  @Serves({"cudaGraphAddEmptyNode", "cuGraphAddEmptyNode"})
  static void addEmpty(Call call, Pointer node, Graph graph, Pointer after, long count) {
    add(call, node, graph, after, count, new Graph.Empty());
  }

  @Serves({"cudaGraphAddKernelNode", "cuGraphAddKernelNode*"})
  static void addKernel(
      Call call, Pointer node, Graph graph, Pointer after, long count, Pointer parameters) {
    add(call, node, graph, after, count, NodeStructs.kernel(call, parameters));
  }

  @Serves({"cudaGraphAddMemcpyNode", "cuGraphAddMemcpyNode"})
  static void addCopy(
      Call call, Pointer node, Graph graph, Pointer after, long count, Pointer parameters) {
    add(call, node, graph, after, count, NodeStructs.copy(call, parameters));
  }

  @Serves("cudaGraphAddMemcpyNode1D")
  static void addRow(
      Call call,
      Pointer node,
      Graph graph,
      Pointer after,
      long count,
      long to,
      long from,
      long bytes,
      int kind) {
    add(
        call,
        node,
        graph,
        after,
        count,
        NodeStructs.checked(call, Copy.of(to, from, bytes, Copy.Direction.of(kind))));
  }

  @Serves("cudaGraphAddMemcpyNodeToSymbol")
  static void addToSymbol(
      Call call,
      Pointer node,
      Graph graph,
      Pointer after,
      long count,
      long symbol,
      long from,
      long bytes,
      long offset,
      int kind) {
    add(
        call,
        node,
        graph,
        after,
        count,
        NodeStructs.checked(call, SymbolCalls.to(call, symbol, from, bytes, offset, kind)));
  }

  @Serves("cudaGraphAddMemcpyNodeFromSymbol")
  static void addFromSymbol(
      Call call,
      Pointer node,
      Graph graph,
      Pointer after,
      long count,
      long to,
      long symbol,
      long bytes,
      long offset,
      int kind) {
    add(
        call,
        node,
        graph,
        after,
        count,
        NodeStructs.checked(call, SymbolCalls.from(call, to, symbol, bytes, offset, kind)));
  }

  @Serves({"cudaGraphAddMemsetNode", "cuGraphAddMemsetNode"})
  static void addFill(
      Call call, Pointer node, Graph graph, Pointer after, long count, Pointer parameters) {
    add(call, node, graph, after, count, NodeStructs.fill(call, parameters));
  }

  @Serves({"cudaGraphAddHostNode", "cuGraphAddHostNode"})
  static void addHost(
      Call call, Pointer node, Graph graph, Pointer after, long count, Pointer parameters) {
    add(call, node, graph, after, count, NodeStructs.host(parameters));
  }

  @Serves({"cudaGraphAddChildGraphNode", "cuGraphAddChildGraphNode"})
  static void addChild(
      Call call, Pointer node, Graph graph, Pointer after, long count, Graph child) {
    add(call, node, graph, after, count, new Graph.Child(child));
  }

  @Serves({"cudaGraphAddEventRecordNode", "cuGraphAddEventRecordNode"})
  static void addRecording(
      Call call, Pointer node, Graph graph, Pointer after, long count, CudaEvent event) {
    add(call, node, graph, after, count, new CudaEvent.Recording(event));
  }

  @Serves({"cudaGraphAddEventWaitNode", "cuGraphAddEventWaitNode"})
  static void addWait(
      Call call, Pointer node, Graph graph, Pointer after, long count, CudaEvent event) {
    add(call, node, graph, after, count, new CudaEvent.Wait(event));
  }

  @Serves({"cudaGraphAddMemAllocNode", "cuGraphAddMemAllocNode"})
  static void addAllocation(
      Call call, Pointer node, Graph graph, Pointer after, long count, Pointer parameters) {
    add(call, node, graph, after, count, NodeStructs.allocation(call, parameters));
  }

  @Serves({"cudaGraphAddMemFreeNode", "cuGraphAddMemFreeNode"})
  static void addFree(
      Call call, Pointer node, Graph graph, Pointer after, long count, long address) {
    add(call, node, graph, after, count, NodeStructs.free(call, address));
  }

  @Serves({"cudaGraphAddNode@12", "cuGraphAddNode"})
  static void addAny(
      Call call, Pointer node, Graph graph, Pointer after, long count, Pointer parameters) {
    if (parameters.getInt() != NodeType.CONDITIONAL.number()) {
      add(call, node, graph, after, count, NodeStructs.any(call, parameters));
      return;
    }
    Conditional work = NodeStructs.conditional(graph, parameters);
    GraphNode added;
    try {
      added = add(call, node, graph, after, count, work);
    } catch (RuntimeException refused) {
      Graph.dismiss(work);
      throw refused;
    }
    NodeStructs.tellBodies(call, added, parameters);
  }

  @Serves({"cudaGraphAddNode@13", "cudaGraphAddNode_v2", "cuGraphAddNode_v2"})
  static void addAny(
      Call call,
      Pointer node,
      Graph graph,
      Pointer after,
      long edgeData,
      long count,
      Pointer parameters) {
    addAny(call, node, graph, after, count, parameters);
  }

  @Serves("cudaGraphConditionalHandleCreate")
  static void addCondition(Call call, Pointer handle, Graph graph, int value, int flags) {
    addCondition(call, handle, graph, 0, value, flags);
  }

  /** The one flag has the value assigned whenever the graph starts. */
  @Serves("cuGraphConditionalHandleCreate")
  static void addCondition(
      Call call, Pointer handle, Graph graph, long context, int value, int flags) {
    CudaError.INVALID_VALUE.unless((flags == 0 || flags == 1) && !handle.isNull());
    CudaContext owner = ContextCalls.namedOrCurrent(call, context);
    CudaError.CONTEXT_IS_DESTROYED.unless(owner.isActive());
    Condition condition =
        new Condition(owner, flags == 0 ? OptionalInt.empty() : OptionalInt.of(value));
    graph.add(condition);
    handle.putLong(condition.address());
  }

  private static GraphNode add(
      Call call, Pointer node, Graph graph, Pointer after, long count, Work work) {
    try {
      node.memory().require(node.address(), Long.BYTES, true);
      GraphNode added = graph.add(work, HandleArrays.read(call, after, count));
      node.putLong(added.value());
      return added;
    } finally {
      GraphMemory.discardIfUnused(work);
    }
  }
}
