package org.simt.bench.exec.api;

import org.simt.bench.exec.channel.Pointer;
import org.simt.bench.exec.cuda.Call;
import org.simt.bench.exec.cuda.Copy;
import org.simt.bench.exec.cuda.CudaEvent;
import org.simt.bench.exec.cuda.Graph;
import org.simt.bench.exec.cuda.GraphMemory;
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
    add(call, node, graph, after, count, NodeStructs.any(call, parameters));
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

  private static void add(
      Call call, Pointer node, Graph graph, Pointer after, long count, Work work) {
    try {
      node.memory().require(node.address(), Long.BYTES, true);
      node.putLong(graph.add(work, HandleArrays.read(call, after, count)).value());
    } finally {
      GraphMemory.discardIfUnused(work);
    }
  }
}
