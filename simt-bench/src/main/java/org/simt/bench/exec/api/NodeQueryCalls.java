package org.simt.bench.exec.api;

import java.nio.ByteBuffer;
import java.util.Set;
import org.simt.bench.exec.channel.Pointer;
import org.simt.bench.exec.cuda.Call;
import org.simt.bench.exec.cuda.Copy;
import org.simt.bench.exec.cuda.CudaError;
import org.simt.bench.exec.cuda.CudaEvent;
import org.simt.bench.exec.cuda.Dim3;
import org.simt.bench.exec.cuda.Fill;
import org.simt.bench.exec.cuda.Graph;
import org.simt.bench.exec.cuda.GraphMemory;
import org.simt.bench.exec.cuda.GraphNode;
import org.simt.bench.exec.cuda.HostFunction;
import org.simt.bench.exec.cuda.KernelWork;
import org.simt.bench.exec.cuda.KernelWork.Attributes;

/** What the work of a node is, and the launch attributes of a kernel's node. */
final class NodeQueryCalls {
  private static final int ATTRIBUTE_BYTES = 64;

  /** The numbers of {@code cudaLaunchAttributeID} that a node can have. */
  private static final Set<Integer> ATTRIBUTES = Set.of(1, 2, 4, 5, 8, 9, 10, 14);

  private NodeQueryCalls() {}

  @Serves({"cudaGraphKernelNodeGetParams", "cuGraphKernelNodeGetParams"})
  static void getKernel(Call call, GraphNode node, Pointer parameters) {
    parameters.write(NodeStructs.ofKernel(call, node));
  }

  /** Its struct ends with a kernel and a context, which only count if there is no function. */
  @Serves("cuGraphKernelNodeGetParams_v2")
  static void getKernelAndContext(Call call, GraphNode node, Pointer parameters) {
    ByteBuffer struct = NodeStructs.ofKernel(call, node);
    long context = node.work(KernelWork.class).function().context().value();
    parameters.write(struct);
    parameters.plus(struct.capacity()).write(Pointer.buffer(16).putLong(0).putLong(context));
  }

  @Serves({"cudaGraphMemcpyNodeGetParams", "cuGraphMemcpyNodeGetParams"})
  static void getCopy(Call call, GraphNode node, Pointer parameters) {
    Copy copy = node.work(Copy.class);
    parameters.write(call.isRuntime() ? CopyStructs.forRuntime(copy) : CopyStructs.forDriver(copy));
  }

  @Serves({"cudaGraphMemsetNodeGetParams", "cuGraphMemsetNodeGetParams"})
  static void getFill(Call call, GraphNode node, Pointer parameters) {
    parameters.write(NodeStructs.ofFill(node.work(Fill.class)));
  }

  @Serves({"cudaGraphHostNodeGetParams", "cuGraphHostNodeGetParams"})
  static void getHost(Call call, GraphNode node, Pointer parameters) {
    HostFunction host = node.work(HostFunction.class);
    parameters.write(Pointer.buffer(16).putLong(host.function()).putLong(host.data()));
  }

  @Serves({"cudaGraphChildGraphNodeGetGraph", "cuGraphChildGraphNodeGetGraph"})
  static void getChild(Call call, GraphNode node, Pointer graph) {
    graph.putLong(node.work(Graph.Child.class).graph().value());
  }

  @Serves({"cudaGraphEventRecordNodeGetEvent", "cuGraphEventRecordNodeGetEvent"})
  static void getRecorded(Call call, GraphNode node, Pointer event) {
    event.putLong(node.work(CudaEvent.Recording.class).event().value());
  }

  @Serves({"cudaGraphEventWaitNodeGetEvent", "cuGraphEventWaitNodeGetEvent"})
  static void getAwaited(Call call, GraphNode node, Pointer event) {
    event.putLong(node.work(CudaEvent.Wait.class).event().value());
  }

  @Serves({"cudaGraphMemAllocNodeGetParams", "cuGraphMemAllocNodeGetParams"})
  static void getAllocation(Call call, GraphNode node, Pointer parameters) {
    parameters.write(NodeStructs.ofAllocation(node.work(GraphMemory.Allocation.class).memory()));
  }

  @Serves({"cudaGraphMemFreeNodeGetParams", "cuGraphMemFreeNodeGetParams"})
  static void getFreed(Call call, GraphNode node, Pointer address) {
    address.putLong(node.work(GraphMemory.Free.class).memory().address());
  }

  @Serves({"cudaGraphKernelNodeGetAttribute", "cuGraphKernelNodeGetAttribute"})
  static void getAttribute(Call call, GraphNode node, int attribute, Pointer value) {
    Attributes kept = node.work(KernelWork.class).wanted().attributes();
    CudaError.INVALID_VALUE.unless(ATTRIBUTES.contains(attribute));
    ByteBuffer unset = Pointer.buffer(ATTRIBUTE_BYTES);
    Dim3 cluster = kept.cluster();
    value.write(
        switch (attribute) {
          case LaunchCalls.COOPERATIVE -> unset.putInt(kept.cooperative() ? 1 : 0);
          case LaunchCalls.CLUSTER_DIMENSION ->
              unset.putInt(cluster.x()).putInt(cluster.y()).putInt(cluster.z());
          default -> node.attributes().getOrDefault(attribute, unset);
        });
  }

  /** As for a launch, all but two of them are hints. */
  @Serves({"cudaGraphKernelNodeSetAttribute", "cuGraphKernelNodeSetAttribute"})
  static void setAttribute(Call call, GraphNode node, int attribute, Pointer value) {
    KernelWork launch = node.work(KernelWork.class);
    CudaError.INVALID_VALUE.unless(ATTRIBUTES.contains(attribute));
    Attributes kept = launch.wanted().attributes();
    ByteBuffer bytes = value.read(ATTRIBUTE_BYTES);
    if (attribute == LaunchCalls.COOPERATIVE) {
      node.setWork(launch.with(call, kept.withCooperation(bytes.getInt(0) != 0)));
    } else if (attribute == LaunchCalls.CLUSTER_DIMENSION) {
      node.setWork(launch.with(call, kept.withCluster(Dim3.in(bytes, 0))));
    }
    node.attributes().put(attribute, bytes);
  }

  @Serves({"cudaGraphKernelNodeCopyAttributes", "cuGraphKernelNodeCopyAttributes"})
  static void copyAttributes(Call call, GraphNode to, GraphNode from) {
    Attributes kept = from.work(KernelWork.class).wanted().attributes();
    to.setWork(to.work(KernelWork.class).with(call, kept));
    to.attributes().keySet().retainAll(from.attributes().keySet());
    to.attributes().putAll(from.attributes());
  }
}
