package org.simt.bench.exec.cuda;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.simt.bench.exec.code.DeviceCode;
import org.simt.runtime.Region;
import org.simt.runtime.launch.LoadedModule;
import org.simt.source.link.Symbol;

/** A library as one context has it: its functions, and its variables with their values. */
public final class CudaModule extends Handle {
  private final CudaContext context;
  private final CudaLibrary library;
  private final DeviceCode code;
  private final LoadedModule loaded;
  private final Map<String, CudaFunction> functions = new HashMap<>();
  private final List<CudaAllocation> variables = new ArrayList<>();

  CudaModule(CudaContext context, CudaLibrary library, DeviceCode code, LoadedModule loaded) {
    super(context.process());
    this.context = context;
    this.library = library;
    this.code = code;
    this.loaded = loaded;
    Allocations known = context.process().allocations();
    for (Symbol symbol : loaded.linked().symbols()) {
      // The constants share one allocation, and the managed variables are the library's.
      if (known.find(symbol.genericAddress()) == null) {
        Region whole =
            Objects.requireNonNull(context.process().driver().find(symbol.genericAddress()));
        variables.add(known.add(context, CudaAllocation.Kind.VARIABLE, whole, 0, 0));
      }
    }
    context.own(this);
  }

  public CudaContext context() {
    return context;
  }

  public CudaLibrary library() {
    return library;
  }

  /** Returns the PTX names of its kernels. */
  public List<String> kernelNames() {
    return loaded.kernelNames();
  }

  /** Returns the kernel with a PTX name, or null. */
  public @Nullable CudaFunction function(String name) {
    if (loaded.linked().kernelNamed(name) == null) {
      code.requireAllParts();
      return null;
    }
    return functions.computeIfAbsent(name, absent -> new CudaFunction(this, loaded.kernel(name)));
  }

  /** Returns the global, constant or managed variable with a PTX name, or null. */
  public @Nullable Region variable(String name) {
    Symbol symbol = loaded.linked().variable(name);
    if (symbol == null) {
      code.requireAllParts();
      return null;
    }
    return context.process().driver().at(symbol.genericAddress(), symbol.sizeBytes());
  }

  @Override
  public void release() {
    super.release();
    context.disown(this);
    functions.values().forEach(CudaFunction::release);
    variables.forEach(CudaAllocation::release);
    context.gpu().unload(loaded);
    library.forget(this);
  }

  DeviceCode code() {
    return code;
  }
}
