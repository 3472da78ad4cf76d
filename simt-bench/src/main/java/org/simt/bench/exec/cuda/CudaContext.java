package org.simt.bench.exec.cuda;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.simt.runtime.Context;
import org.simt.runtime.system.DeviceAttribute;
import org.simt.runtime.system.Marker;

/**
 * A context: the streams, memory and modules that go when it is destroyed. The contexts of a GPU
 * share its SMs and caches. A primary one keeps its handle, and comes to life again.
 */
public final class CudaContext extends Handle {
  private final CudaProcess process;
  private final int device;
  private final boolean primary;
  private final Set<Resource> owned = new LinkedHashSet<>();

  /** Those with work that nobody has waited for as a whole, even if they have been destroyed. */
  private final Set<CudaStream> busy = new LinkedHashSet<>();

  private final Set<CudaContext> peers = new HashSet<>();
  private @Nullable CudaStream legacyStream;
  private @Nullable Limits limits;
  private @Nullable TextureObjects textures;
  private @Nullable Marker barrier;
  private int cachePreference;
  private int streamsMade;
  private int flags;
  private int retained;
  private boolean heldByRuntime;

  /** Makes a context that is not yet active. */
  public CudaContext(CudaProcess process, int device, boolean primary) {
    super(process);
    this.process = process;
    this.device = device;
    this.primary = primary;
  }

  public CudaProcess process() {
    return process;
  }

  public int device() {
    return device;
  }

  public Context gpu() {
    return process.driver().contexts().get(device);
  }

  public boolean isPrimary() {
    return primary;
  }

  public boolean isActive() {
    return legacyStream != null;
  }

  public void activate() {
    if (legacyStream == null) {
      legacyStream = new CudaStream(this, "default stream", 0, 0);
      limits = own(new Limits(this));
      textures = own(new TextureObjects(this));
      process.contexts().add(this);
    }
  }

  /** Makes a primary context active, and keeps it so whatever the driver's callers release. */
  public void holdForRuntime() {
    CudaError.DEVICES_UNAVAILABLE.unless(isActive() || process.simulation().isHealthy());
    activate();
    heldByRuntime = true;
  }

  public int flags() {
    return flags;
  }

  public void setFlags(int flags) {
    this.flags = flags;
  }

  public int attribute(DeviceAttribute attribute) {
    return gpu().attribute(attribute);
  }

  public Limits limits() {
    return CudaError.CONTEXT_IS_DESTROYED.ifNull(limits);
  }

  public TextureObjects textures() {
    return CudaError.CONTEXT_IS_DESTROYED.ifNull(textures);
  }

  /** Returns its {@code cudaFuncCache}. */
  public int cachePreference() {
    return cachePreference;
  }

  public void setCachePreference(int preference) {
    cachePreference = preference;
  }

  /** Returns those to which it has enabled peer access. */
  public Set<CudaContext> peers() {
    return peers;
  }

  /** Counts one more holder of a primary context. */
  public void retain() {
    activate();
    retained++;
  }

  /** Counts one holder less, and destroys the context after the last. */
  public void letGo(Call call) {
    CudaError.INVALID_CONTEXT.unless(retained > 0);
    if (--retained == 0 && !heldByRuntime) {
      destroy(call);
    }
  }

  public CudaStream legacyStream() {
    return CudaError.CONTEXT_IS_DESTROYED.ifNull(legacyStream);
  }

  public CudaStream newStream(int flags, int priority) {
    return new CudaStream(this, "stream " + ++streamsMade, flags, priority);
  }

  /** Makes a stream that the program cannot name. It lasts for as long as it has work. */
  public CudaStream hiddenStream(String name) {
    CudaStream stream = new CudaStream(this, name, CudaStream.NON_BLOCKING, 0);
    stream.release();
    return stream;
  }

  /** Makes all that is queued from now on wait for an event, in the streams yet to be made too. */
  public void waitFor(Marker event) {
    CudaStream both = hiddenStream("context");
    both.waitFor(event);
    barrier = both.tail();
  }

  /** Has a resource released with the context, unless it is {@linkplain #disown disowned} first. */
  <T extends Resource> T own(T resource) {
    owned.add(resource);
    return resource;
  }

  void disown(Resource resource) {
    owned.remove(resource);
  }

  /** Returns an event for all that is in each of its streams. */
  public List<Marker> allWork() {
    return busyStreams().stream().map(CudaStream::tail).toList();
  }

  /** Waits for its work, unless a kernel has faulted, and releases all that it owns. */
  public void destroy(Call call) {
    try {
      call.await(allWork());
    } catch (CudaException fault) {
      // The work has been dropped, and later calls get the error.
    }
    List<Resource> all = new ArrayList<>(owned);
    owned.clear();
    Collections.reverse(all);
    all.forEach(Resource::release);
    process.allocations().unmapFreed(call);
    busy.clear();
    legacyStream = null;
    flags = 0;
    cachePreference = 0;
    peers.clear();
    process.contexts().forEach(other -> other.peers.remove(this));
    heldByRuntime = false;
    process.contexts().remove(this);
    if (!primary) {
      release();
    }
  }

  @Nullable Marker barrier() {
    return barrier;
  }

  Set<CudaStream> busyStreams() {
    busy.removeIf(CudaStream::isIdle);
    return busy;
  }

  void noteWork(CudaStream stream) {
    if (!busy.contains(stream)) {
      busyStreams().add(stream);
    }
  }
}
