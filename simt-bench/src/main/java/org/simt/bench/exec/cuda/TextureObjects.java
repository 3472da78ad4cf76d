package org.simt.bench.exec.cuda;

import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.simt.runtime.system.Marker;

/** The texture and surface objects of a context, by the handles that its kernels know. */
public final class TextureObjects implements Resource {
  /** An object that has been destroyed, and the work that may still use it. */
  private record Leaving(long handle, List<Marker> users) {}

  private final CudaContext context;
  private final Map<Long, TextureObject> live = new HashMap<>();
  private final ArrayDeque<Leaving> leaving = new ArrayDeque<>();

  TextureObjects(CudaContext context) {
    this.context = context;
  }

  /** Keeps what the driver's object with a handle was made with. */
  public void add(long handle, TextureObject object) {
    live.put(handle, object);
  }

  public TextureObject get(long handle) {
    return CudaError.INVALID_VALUE.ifNull(live.get(handle));
  }

  /**
   * Returns at once, and the kernels that are already queued keep the object. Any handle will do.
   */
  public void destroy(long handle) {
    if (live.remove(handle) != null) {
      leaving.add(new Leaving(handle, context.allWork()));
    }
    while (!leaving.isEmpty() && leaving.element().users.stream().allMatch(Marker::isOver)) {
      context.gpu().textures().remove(leaving.remove().handle);
    }
  }

  @Override
  public void release() {
    live.keySet().forEach(context.gpu().textures()::remove);
    leaving.forEach(each -> context.gpu().textures().remove(each.handle));
  }
}
