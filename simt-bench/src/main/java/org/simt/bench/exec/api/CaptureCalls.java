package org.simt.bench.exec.api;

import java.util.List;
import java.util.Set;
import org.simt.bench.exec.channel.Pointer;
import org.simt.bench.exec.cuda.Call;
import org.simt.bench.exec.cuda.Capture;
import org.simt.bench.exec.cuda.Captures;
import org.simt.bench.exec.cuda.CudaError;
import org.simt.bench.exec.cuda.CudaStream;
import org.simt.bench.exec.cuda.Graph;
import org.simt.bench.exec.cuda.GraphNode;

/** Capturing a stream's work as a graph. */
final class CaptureCalls {
  private static final int ACTIVE = 1;
  private static final int INVALIDATED = 2;
  private static final int REPLACE = 1;

  private CaptureCalls() {}

  @Serves({"cudaStreamBeginCapture", "cuStreamBeginCapture_v2"})
  static void begin(Call call, CudaStream stream, int mode) {
    call.process().captures().begin(call.thread(), stream, Capture.Mode.of(mode), null);
  }

  @Serves({"cudaStreamBeginCaptureToGraph", "cuStreamBeginCaptureToGraph"})
  static void begin(
      Call call,
      CudaStream stream,
      Graph graph,
      Pointer after,
      long edgeData,
      long count,
      int mode) {
    List<GraphNode> front = nodesOf(call, graph, after, count);
    Captures all = call.process().captures();
    all.begin(call.thread(), stream, Capture.Mode.of(mode), graph).front(stream).addAll(front);
  }

  @Serves({"cudaStreamEndCapture", "cuStreamEndCapture"})
  static void end(Call call, CudaStream stream, Pointer handle) {
    handle.offerLong(0);
    handle.offerLong(call.process().captures().end(call.thread(), stream).value());
  }

  @Serves({"cudaThreadExchangeStreamCaptureMode", "cuThreadExchangeStreamCaptureMode"})
  static void exchangeMode(Call call, Pointer mode) {
    Capture.Mode next = Capture.Mode.of(mode.getInt());
    mode.putInt(call.thread().captureMode().number());
    call.thread().setCaptureMode(next);
  }

  @Serves({"cudaStreamIsCapturing", "cuStreamIsCapturing"})
  static void getStatus(Call call, CudaStream stream, Pointer status) {
    CudaError.CAPTURE_IMPLICIT.unless(!call.process().captures().wouldFollowCapture(stream));
    Capture capture = call.process().captures().of(stream);
    status.putInt(capture == null ? 0 : capture.isInvalid() ? INVALIDATED : ACTIVE);
  }

  @Serves({"cudaStreamGetCaptureInfo@12", "cuStreamGetCaptureInfo"})
  static void describe(Call call, CudaStream stream, Pointer status, Pointer id) {
    describe(call, stream, status, id, call.at(0), call.at(0), call.at(0));
  }

  @Serves({"cudaStreamGetCaptureInfo_v2", "cuStreamGetCaptureInfo_v2"})
  static void describe(
      Call call,
      CudaStream stream,
      Pointer status,
      Pointer id,
      Pointer graph,
      Pointer nodes,
      Pointer count) {
    describe(call, stream, status, id, graph, nodes, call.at(0), count);
  }

  @Serves({
    "cudaStreamGetCaptureInfo@13",
    "cudaStreamGetCaptureInfo_v3",
    "cuStreamGetCaptureInfo_v3"
  })
  static void describe(
      Call call,
      CudaStream stream,
      Pointer status,
      Pointer id,
      Pointer graph,
      Pointer nodes,
      Pointer edgeData,
      Pointer count) {
    getStatus(call, stream, status);
    Capture capture = call.process().captures().of(stream);
    if (capture == null || capture.isInvalid()) {
      return;
    }
    Set<GraphNode> front = capture.front(stream);
    id.offerLong(capture.id());
    graph.offerLong(capture.graph().value());
    count.offerLong(front.size());
    if (!nodes.isNull()) {
      // The zeros after the handles are the data of as many plain edges.
      long array = stream.lend(call, HandleArrays.bytesOf(front, 2 * front.size() + 1));
      nodes.offerLong(array);
      edgeData.offerLong(array + (long) front.size() * Long.BYTES);
    }
  }

  @Serves({"cudaStreamUpdateCaptureDependencies@12", "cuStreamUpdateCaptureDependencies"})
  static void setFront(Call call, CudaStream stream, Pointer nodes, long count, int flags) {
    Capture capture = CudaError.ILLEGAL_STATE.ifNull(call.process().captures().of(stream));
    CudaError.CAPTURE_INVALIDATED.unless(!capture.isInvalid());
    CudaError.INVALID_VALUE.unless(flags == 0 || flags == REPLACE);
    List<GraphNode> given = nodesOf(call, capture.graph(), nodes, count);
    if (flags == REPLACE) {
      capture.front(stream).clear();
    }
    capture.front(stream).addAll(given);
  }

  @Serves({
    "cudaStreamUpdateCaptureDependencies@13",
    "cudaStreamUpdateCaptureDependencies_v2",
    "cuStreamUpdateCaptureDependencies_v2"
  })
  static void setFront(
      Call call, CudaStream stream, Pointer nodes, long edgeData, long count, int flags) {
    setFront(call, stream, nodes, count, flags);
  }

  private static List<GraphNode> nodesOf(Call call, Graph graph, Pointer array, long count) {
    List<GraphNode> nodes = HandleArrays.read(call, array, count);
    CudaError.INVALID_VALUE.unless(nodes.stream().allMatch(node -> node.graph() == graph));
    return nodes;
  }
}
