package org.simt.bench.exec.cuda;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.simt.bench.exec.channel.Connection;

/** What CUDA keeps for each thread of a program. */
public final class HostThread {
  private final CudaProcess process;
  private final Connection connection;
  private final boolean runsHostFunctions;
  private final Deque<CudaContext> contexts = new ArrayDeque<>();
  private final Map<CudaContext, CudaStream> streams = new HashMap<>();
  private Capture.Mode captureMode = Capture.Mode.GLOBAL;
  private int lastError;

  public HostThread(CudaProcess process, Connection connection, boolean runsHostFunctions) {
    this.process = process;
    this.connection = connection;
    this.runsHostFunctions = runsHostFunctions;
  }

  public CudaProcess process() {
    return process;
  }

  public Connection connection() {
    return connection;
  }

  /** Returns its stack of contexts, whose first is the current one. */
  public Deque<CudaContext> contexts() {
    return contexts;
  }

  /** Replaces the current context; null only removes it. */
  public void setContext(@Nullable CudaContext context) {
    contexts.poll();
    if (context != null) {
      contexts.push(context);
    }
  }

  /** Returns what {@code cudaPeekAtLastError} does. */
  public int lastError() {
    return lastError;
  }

  public void setLastError(int code) {
    lastError = code;
  }

  public Capture.Mode captureMode() {
    return captureMode;
  }

  public void setCaptureMode(Capture.Mode mode) {
    captureMode = mode;
  }

  /** The thread has ended. The work in its own streams goes on. */
  public void end() {
    streams.values().forEach(CudaStream::release);
  }

  boolean runsHostFunctions() {
    return runsHostFunctions;
  }

  /** The stream that {@code cudaStreamPerThread} stands for. */
  CudaStream stream(CudaContext context) {
    streams.values().removeIf(CudaStream::isDestroyed);
    return streams.computeIfAbsent(context, owner -> owner.newStream(0, 0));
  }
}
