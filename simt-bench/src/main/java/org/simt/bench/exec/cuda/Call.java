package org.simt.bench.exec.cuda;

import java.util.List;
import org.simt.bench.exec.channel.Library;
import org.simt.bench.exec.channel.Pointer;
import org.simt.runtime.system.Marker;

/**
 * One call of a CUDA function.
 *
 * @param perThread whether the null stream is the thread's own, as in a name that ends in _ptsz
 */
public record Call(HostThread thread, Library library, boolean perThread) {
  private static final long LEGACY_STREAM = 1;
  private static final long PER_THREAD_STREAM = 2;

  public CudaProcess process() {
    return thread.process();
  }

  public boolean isRuntime() {
    return library != Library.DRIVER;
  }

  public Pointer at(long address) {
    return process().memory().at(address);
  }

  /** Returns the thread's context, whatever its state. The runtime's default is that of GPU 0. */
  public CudaContext current() {
    CudaError.NOT_PERMITTED.unless(!thread.runsHostFunctions());
    CudaContext current = thread.contexts().peek();
    return current == null && isRuntime()
        ? process().primary(0)
        : CudaError.INVALID_CONTEXT.ifNull(current);
  }

  /** Returns the context that the call works in. After a kernel's fault there is none. */
  public CudaContext context() {
    CudaContext context = current();
    if (isRuntime() && context.isPrimary()) {
      context.holdForRuntime();
      thread.setContext(context);
    }
    CudaError.CONTEXT_IS_DESTROYED.unless(context.isActive());
    process().simulation().requireHealth();
    return context;
  }

  /** Does for a call whose arguments tell its context what {@link #context} does for the others. */
  public void requireHealth() {
    CudaError.NOT_PERMITTED.unless(!thread.runsHostFunctions());
    process().simulation().requireHealth();
  }

  /** Returns the thread's context if it is on a GPU, or else that GPU's primary one, as it is. */
  public CudaContext contextOn(int device) {
    CudaContext current = thread.contexts().peek();
    return current != null && current.isActive() && current.device() == device
        ? current
        : process().primary(device);
  }

  /** Returns the stream that a handle names, which may be null or one of the two defaults. */
  public CudaStream stream(long handle) {
    if (handle == PER_THREAD_STREAM || (handle == 0 && perThread)) {
      return thread.stream(context());
    } else if (handle == 0 || handle == LEGACY_STREAM) {
      return context().legacyStream();
    }
    requireHealth();
    return process().handles().get(CudaStream.class, handle);
  }

  /** Refuses a call that allocates or waits while a capture forbids that. */
  public void requireNoCapture() {
    process().captures().requireNoneFor(thread);
  }

  /** Waits for some events. What kernels have printed by then appears, even after a fault. */
  public void await(List<Marker> events) {
    try {
      process().simulation().await(events);
    } finally {
      flushOutput();
    }
  }

  /** Hands what kernels have printed to the program. */
  public void flushOutput() {
    process().output().flush(thread.connection());
  }

  /** Returns the address of a text that lasts as long as the program. */
  public long keep(String text) {
    return process().heap().keep(this, text);
  }
}
