package org.simt.bench.exec.cuda;

import java.util.HashMap;
import java.util.Map;

/** A kernel of a library. It stands for a function in each context. */
public final class CudaKernel extends Handle {
  private final CudaLibrary library;
  private final String name;
  private final Map<Integer, Preferences> byDevice = new HashMap<>();

  CudaKernel(CudaProcess process, CudaLibrary library, String name) {
    super(process);
    this.library = library;
    this.name = name;
  }

  public CudaLibrary library() {
    return library;
  }

  /** Returns its PTX name. */
  public String name() {
    return name;
  }

  public CudaFunction function(Call call, CudaContext context) {
    return CudaError.INVALID_DEVICE_FUNCTION.ifNull(library.module(call, context).function(name));
  }

  /** Returns what its functions on a GPU take, where they have not been told otherwise. */
  public Preferences preferences(int device) {
    return byDevice.computeIfAbsent(device, absent -> new Preferences(null));
  }
}
