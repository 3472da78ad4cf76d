package org.simt.bench.exec.cuda;

import java.util.HashMap;
import java.util.Map;
import org.simt.bench.exec.channel.Pointer;
import org.simt.bench.exec.code.DeviceCode;
import org.simt.config.parameter.DeviceParameters;
import org.simt.config.parameter.Settings;
import org.simt.runtime.launch.LoadedModule;

/** The fatbins and kernels that a program's start-up code has registered with the runtime. */
public final class Registrations {
  private record Kernel(long fatbin, Pointer name) {}

  /** What has been loaded in a context, when it was first used. */
  private final class Loaded implements Resource {
    final CudaContext context;
    final Map<Long, LoadedModule> modules = new HashMap<>();
    final Map<Long, CudaFunction> functions = new HashMap<>();

    Loaded(CudaContext context) {
      this.context = context;
    }

    @Override
    public void release() {
      modules.values().forEach(module -> module.linked().unload());
      loaded.remove(context);
    }
  }

  private final CudaProcess process;
  private final Map<Long, Kernel> kernels = new HashMap<>();
  private final Map<CudaContext, Loaded> loaded = new HashMap<>();

  Registrations(CudaProcess process) {
    this.process = process;
  }

  public void addKernel(long fatbin, long hostFunction, Pointer name) {
    kernels.put(hostFunction, new Kernel(fatbin, name));
  }

  /** Returns the kernel that a handle stands for, or the address of a host stub. */
  public CudaFunction function(CudaContext context, long handleOrStub) {
    Kernel kernel = kernels.get(handleOrStub);
    if (kernel == null) {
      return process.handles().get(CudaFunction.class, handleOrStub);
    }
    Loaded here = loaded.computeIfAbsent(context, key -> key.own(new Loaded(key)));
    LoadedModule module = here.modules.computeIfAbsent(kernel.fatbin, key -> load(context, key));
    return here.functions.computeIfAbsent(
        handleOrStub, key -> new CudaFunction(context, module.kernel(kernel.name.getText())));
  }

  private LoadedModule load(CudaContext context, long fatbin) {
    int capability = DeviceParameters.capability(Settings.of(context.gpu().config().values()));
    return DeviceCode.read(
            (address, bytes) -> process.memory().at(address).read(bytes),
            fatbin,
            capability,
            "fatbin")
        .load(context.gpu());
  }
}
