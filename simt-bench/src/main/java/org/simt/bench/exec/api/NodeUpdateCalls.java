package org.simt.bench.exec.api;

import org.simt.bench.exec.channel.Pointer;
import org.simt.bench.exec.cuda.Call;
import org.simt.bench.exec.cuda.Copy;
import org.simt.bench.exec.cuda.CudaEvent;
import org.simt.bench.exec.cuda.Executable;
import org.simt.bench.exec.cuda.Graph;
import org.simt.bench.exec.cuda.GraphMemory;
import org.simt.bench.exec.cuda.GraphNode;
import org.simt.bench.exec.cuda.KernelWork;
import org.simt.bench.exec.cuda.Work;

/** Giving a node other work, in its graph or in one executable of that. */
final class NodeUpdateCalls {
  private NodeUpdateCalls() {}

  @Serves({"cudaGraphKernelNodeSetParams", "cuGraphKernelNodeSetParams*"})
  static void setKernel(Call call, GraphNode node, Pointer parameters) {
    node.setWork(keepingAttributes(call, node, NodeStructs.kernel(call, parameters)));
  }

  @Serves({"cudaGraphExecKernelNodeSetParams", "cuGraphExecKernelNodeSetParams*"})
  static void setKernel(Call call, Executable in, GraphNode node, Pointer parameters) {
    in.setWork(node, keepingAttributes(call, node, NodeStructs.kernel(call, parameters)));
  }

  @Serves({"cudaGraphMemcpyNodeSetParams", "cuGraphMemcpyNodeSetParams"})
  static void setCopy(Call call, GraphNode node, Pointer parameters) {
    node.setWork(NodeStructs.copy(call, parameters));
  }

  @Serves({"cudaGraphExecMemcpyNodeSetParams", "cuGraphExecMemcpyNodeSetParams"})
  static void setCopy(Call call, Executable in, GraphNode node, Pointer parameters) {
    in.setWork(node, NodeStructs.copy(call, parameters));
  }

  @Serves("cudaGraphMemcpyNodeSetParams1D")
  static void setRow(Call call, GraphNode node, long to, long from, long bytes, int kind) {
    node.setWork(NodeStructs.checked(call, Copy.of(to, from, bytes, Copy.Direction.of(kind))));
  }

  @Serves("cudaGraphExecMemcpyNodeSetParams1D")
  static void setRow(
      Call call, Executable in, GraphNode node, long to, long from, long bytes, int kind) {
    in.setWork(node, NodeStructs.checked(call, Copy.of(to, from, bytes, Copy.Direction.of(kind))));
  }

  @Serves("cudaGraphMemcpyNodeSetParamsToSymbol")
  static void setToSymbol(
      Call call, GraphNode node, long symbol, long from, long bytes, long offset, int kind) {
    node.setWork(
        NodeStructs.checked(call, SymbolCalls.to(call, symbol, from, bytes, offset, kind)));
  }

  @Serves("cudaGraphExecMemcpyNodeSetParamsToSymbol")
  static void setToSymbol(
      Call call,
      Executable in,
      GraphNode node,
      long symbol,
      long from,
      long bytes,
      long offset,
      int kind) {
    in.setWork(
        node, NodeStructs.checked(call, SymbolCalls.to(call, symbol, from, bytes, offset, kind)));
  }

  @Serves("cudaGraphMemcpyNodeSetParamsFromSymbol")
  static void setFromSymbol(
      Call call, GraphNode node, long to, long symbol, long bytes, long offset, int kind) {
    node.setWork(
        NodeStructs.checked(call, SymbolCalls.from(call, to, symbol, bytes, offset, kind)));
  }

  @Serves("cudaGraphExecMemcpyNodeSetParamsFromSymbol")
  static void setFromSymbol(
      Call call,
      Executable in,
      GraphNode node,
      long to,
      long symbol,
      long bytes,
      long offset,
      int kind) {
    in.setWork(
        node, NodeStructs.checked(call, SymbolCalls.from(call, to, symbol, bytes, offset, kind)));
  }

  @Serves({"cudaGraphMemsetNodeSetParams", "cuGraphMemsetNodeSetParams"})
  static void setFill(Call call, GraphNode node, Pointer parameters) {
    node.setWork(NodeStructs.fill(call, parameters));
  }

  @Serves({"cudaGraphExecMemsetNodeSetParams", "cuGraphExecMemsetNodeSetParams"})
  static void setFill(Call call, Executable in, GraphNode node, Pointer parameters) {
    in.setWork(node, NodeStructs.fill(call, parameters));
  }

  @Serves({"cudaGraphHostNodeSetParams", "cuGraphHostNodeSetParams"})
  static void setHost(Call call, GraphNode node, Pointer parameters) {
    node.setWork(NodeStructs.host(parameters));
  }

  @Serves({"cudaGraphExecHostNodeSetParams", "cuGraphExecHostNodeSetParams"})
  static void setHost(Call call, Executable in, GraphNode node, Pointer parameters) {
    in.setWork(node, NodeStructs.host(parameters));
  }

  @Serves({"cudaGraphExecChildGraphNodeSetParams", "cuGraphExecChildGraphNodeSetParams"})
  static void setChild(Call call, Executable in, GraphNode node, Graph child) {
    in.setWork(node, new Graph.Child(child));
  }

  @Serves({"cudaGraphEventRecordNodeSetEvent", "cuGraphEventRecordNodeSetEvent"})
  static void setRecording(Call call, GraphNode node, CudaEvent event) {
    node.setWork(new CudaEvent.Recording(event));
  }

  @Serves({"cudaGraphExecEventRecordNodeSetEvent", "cuGraphExecEventRecordNodeSetEvent"})
  static void setRecording(Call call, Executable in, GraphNode node, CudaEvent event) {
    in.setWork(node, new CudaEvent.Recording(event));
  }

  @Serves({"cudaGraphEventWaitNodeSetEvent", "cuGraphEventWaitNodeSetEvent"})
  static void setWait(Call call, GraphNode node, CudaEvent event) {
    node.setWork(new CudaEvent.Wait(event));
  }

  @Serves({"cudaGraphExecEventWaitNodeSetEvent", "cuGraphExecEventWaitNodeSetEvent"})
  static void setWait(Call call, Executable in, GraphNode node, CudaEvent event) {
    in.setWork(node, new CudaEvent.Wait(event));
  }

  @Serves({"cudaGraphNodeSetParams", "cuGraphNodeSetParams"})
  static void setAny(Call call, GraphNode node, Pointer parameters) {
    node.setWork(anyFor(call, node, parameters));
  }

  @Serves({"cudaGraphExecNodeSetParams", "cuGraphExecNodeSetParams"})
  static void setAny(Call call, Executable in, GraphNode node, Pointer parameters) {
    in.setWork(node, anyFor(call, node, parameters));
  }

  /** No node can be given an allocation. */
  private static Work anyFor(Call call, GraphNode node, Pointer parameters) {
    Work work = NodeStructs.any(call, parameters);
    GraphMemory.discardIfUnused(work);
    return work instanceof KernelWork launch ? keepingAttributes(call, node, launch) : work;
  }

  /** New parameters leave a node's cluster, and whether it is cooperative, as they are. */
  private static KernelWork keepingAttributes(Call call, GraphNode node, KernelWork launch) {
    return launch.with(call, node.work(KernelWork.class).wanted().attributes());
  }
}
