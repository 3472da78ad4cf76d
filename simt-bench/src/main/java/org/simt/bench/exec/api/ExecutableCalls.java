package org.simt.bench.exec.api;

import java.util.Optional;
import org.simt.bench.exec.channel.Pointer;
import org.simt.bench.exec.cuda.Call;
import org.simt.bench.exec.cuda.CudaError;
import org.simt.bench.exec.cuda.CudaStream;
import org.simt.bench.exec.cuda.Executable;
import org.simt.bench.exec.cuda.Graph;
import org.simt.bench.exec.cuda.GraphNode;
import org.simt.diagnostic.InvalidInputException;

/** Instantiating, updating and launching graphs. */
final class ExecutableCalls {
  private static final int UPLOAD = 2;
  private static final int DEVICE_LAUNCH = 4;
  private static final int NODE_PRIORITIES = 8;
  private static final int RESULT_AT = 24;
  private static final int FAILED = 1;
  private static final int INVALID_STRUCTURE = 2;

  private ExecutableCalls() {}

  /** Its other parameters take a log and the node at fault. */
  @Serves("cuGraphInstantiate*")
  static void instantiate(Call call, Pointer handle, Graph graph) {
    instantiate(call, handle, graph, 0);
  }

  @Serves({"cudaGraphInstantiate", "cudaGraphInstantiateWithFlags", "cuGraphInstantiateWithFlags"})
  static void instantiate(Call call, Pointer handle, Graph graph, long flags) {
    call.context();
    call.requireNoCapture();
    if ((flags & DEVICE_LAUNCH) != 0) {
      throw new InvalidInputException("a graph is to be launched by kernels, which simt cannot do");
    }
    CudaError.INVALID_VALUE.unless(
        (flags & ~(Executable.FREES_ON_LAUNCH | NODE_PRIORITIES)) == 0 && !handle.isNull());
    handle.putLong(
        Executable.of(call.process(), graph, flags & Executable.FREES_ON_LAUNCH).value());
  }

  /** The struct has flags, a stream to upload in, the node at fault, and a result. */
  @Serves({"cudaGraphInstantiateWithParams", "cuGraphInstantiateWithParams"})
  static void instantiateAsDescribed(Call call, Pointer handle, Graph graph, Pointer parameters) {
    parameters.plus(16).putLong(0);
    parameters.plus(RESULT_AT).putInt(graph.hasCycle() ? INVALID_STRUCTURE : FAILED);
    instantiate(call, handle, graph, parameters.getLong() & ~UPLOAD);
    parameters.plus(RESULT_AT).putInt(0);
  }

  @Serves({"cudaGraphExecDestroy", "cuGraphExecDestroy"})
  static void destroy(Call call, Executable executable) {
    executable.release();
  }

  @Serves({"cudaGraphExecGetFlags", "cuGraphExecGetFlags"})
  static void getFlags(Call call, Executable executable, Pointer flags) {
    flags.putLong(executable.flags());
  }

  @Serves({"cudaGraphLaunch", "cuGraphLaunch"})
  static void launch(Call call, Executable executable, CudaStream stream) {
    call.flushOutput();
    stream.submit(executable);
  }

  /** No launch is slower for being the first. */
  @Serves({"cudaGraphUpload", "cuGraphUpload"})
  static void upload(Call call, Executable executable, CudaStream stream) {
    stream.submit(into -> {});
  }

  /** The struct has a result, the node at fault, and the start of the edge at fault. */
  @Serves({"cudaGraphExecUpdate", "cuGraphExecUpdate_v2"})
  static void update(Call call, Executable executable, Graph graph, Pointer outcome) {
    outcome.write(Pointer.buffer(24));
    update(call, executable, graph, outcome.plus(Long.BYTES), outcome);
  }

  @Serves("cuGraphExecUpdate")
  static void update(Call call, Executable executable, Graph graph, Pointer node, Pointer result) {
    result.putInt(FAILED);
    Optional<Executable.Refusal> refusal = executable.update(graph);
    result.putInt(refusal.map(Executable.Refusal::result).orElse(0));
    node.putLong(refusal.map(Executable.Refusal::node).orElse(0L));
    CudaError.GRAPH_UPDATE_FAILURE.unless(refusal.isEmpty());
  }

  @Serves({"cudaGraphNodeSetEnabled", "cuGraphNodeSetEnabled"})
  static void setEnabled(Call call, Executable executable, GraphNode node, int enabled) {
    executable.setEnabled(node, enabled != 0);
  }

  @Serves({"cudaGraphNodeGetEnabled", "cuGraphNodeGetEnabled"})
  static void getEnabled(Call call, Executable executable, GraphNode node, Pointer enabled) {
    enabled.putInt(executable.isEnabled(node) ? 1 : 0);
  }
}
