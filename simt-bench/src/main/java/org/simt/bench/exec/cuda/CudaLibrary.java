package org.simt.bench.exec.cuda;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.simt.bench.exec.code.CodeException;
import org.simt.bench.exec.code.DeviceCode;
import org.simt.runtime.ManagedVariables;
import org.simt.runtime.Region;

/**
 * Device code that belongs to no context. It becomes a module in each one that uses it, and those
 * modules share its managed variables, which outlast a reset.
 */
public class CudaLibrary extends Handle {
  private final CudaProcess process;
  private final Supplier<DeviceCode> source;
  private final Map<CudaContext, CudaModule> modules = new LinkedHashMap<>();
  private final Map<String, CudaKernel> kernels = new HashMap<>();
  private final Map<String, CudaAllocation> managed = new HashMap<>();
  private @Nullable DeviceCode code;
  private boolean hidden;

  /** Why the code cannot be loaded. It is kept, since a program may try again in a loop. */
  private @Nullable CodeException refusal;

  /** Makes a library whose code is read when it is first needed. */
  public CudaLibrary(CudaProcess process, Supplier<DeviceCode> source) {
    super(process);
    this.process = process;
    this.source = source;
  }

  /** Makes the library behind a module that the program loads itself. It needs no handle. */
  public static CudaLibrary hidden(CudaProcess process, DeviceCode code) {
    CudaLibrary library = new CudaLibrary(process, () -> code);
    library.hidden = true;
    library.release();
    return library;
  }

  public boolean isHidden() {
    return hidden;
  }

  /** Returns its module in a context, which it loads if need be. */
  public CudaModule module(Call call, CudaContext context) {
    CudaModule module = modules.get(context);
    if (module == null) {
      module = load(call, context);
      modules.put(context, module);
      loaded(module);
    }
    return module;
  }

  /** Returns a module for what is the same in all. No context need be current. */
  public CudaModule anyModule(Call call) {
    return modules.isEmpty() ? module(call, call.contextOn(0)) : modules.values().iterator().next();
  }

  /** Returns the handle of a kernel, whether or not the code has one of that name. */
  public CudaKernel kernel(String name) {
    return kernels.computeIfAbsent(name, absent -> new CudaKernel(process, this, name));
  }

  /** Waits for the work that could use it, and frees all its modules. */
  public void unload(Call call) {
    release();
    try {
      call.await(modules.keySet().stream().flatMap(each -> each.allWork().stream()).toList());
    } finally {
      List.copyOf(modules.values()).forEach(CudaModule::release);
      releaseManaged();
      process.allocations().unmapFreed(call);
    }
  }

  @Override
  public void release() {
    super.release();
    kernels.values().forEach(CudaKernel::release);
  }

  /** Is told of each new module. */
  void loaded(CudaModule module) {}

  void forget(CudaModule module) {
    modules.remove(module.context());
    if (hidden && modules.isEmpty()) {
      releaseManaged();
      release();
    }
  }

  private CudaModule load(Call call, CudaContext context) {
    if (refusal != null) {
      throw refusal;
    }
    try {
      code = code == null ? source.get() : code;
      return new CudaModule(
          context, this, code, code.load(context.gpu(), variables(call, context)));
    } catch (RuntimeException e) {
      if (e instanceof CodeException bad && bad.reason() != CodeException.Reason.OUT_OF_MEMORY) {
        refusal = bad;
      }
      if (modules.isEmpty()) {
        releaseManaged();
      }
      throw e;
    }
  }

  private ManagedVariables variables(Call call, CudaContext context) {
    return new ManagedVariables() {
      @Override
      public @Nullable Region find(String name) {
        return managed.containsKey(name) ? managed.get(name).region() : null;
      }

      @Override
      public Region allocate(String name, long sizeBytes) {
        CudaAllocation variable = process.allocations().allocateVariable(call, context, sizeBytes);
        context.disown(variable);
        managed.put(name, variable);
        return variable.region();
      }
    };
  }

  private void releaseManaged() {
    for (CudaAllocation variable : managed.values()) {
      variable.release();
      variable.region().release();
    }
    managed.clear();
  }
}
