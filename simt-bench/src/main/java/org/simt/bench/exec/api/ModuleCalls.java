package org.simt.bench.exec.api;

import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.simt.bench.exec.channel.Pointer;
import org.simt.bench.exec.code.DeviceCode;
import org.simt.bench.exec.cuda.Call;
import org.simt.bench.exec.cuda.CudaContext;
import org.simt.bench.exec.cuda.CudaError;
import org.simt.bench.exec.cuda.CudaLibrary;
import org.simt.bench.exec.cuda.CudaModule;
import org.simt.runtime.Region;

/** The driver's modules. Each is the only one of a library that the program never sees. */
final class ModuleCalls {
  private static final int LAZY_LOADING = 2;

  private ModuleCalls() {}

  @Serves("cuModuleLoad")
  static void loadFile(Call call, Pointer handle, Pointer path) {
    load(call, handle, () -> Images.inFile(call, path));
  }

  @Serves({"cuModuleLoadData", "cuModuleLoadFatBinary"})
  static void loadData(Call call, Pointer handle, long image) {
    load(call, handle, () -> Images.inMemory(call, image));
  }

  @Serves("cuModuleLoadDataEx")
  static void loadData(Call call, Pointer handle, long image, int count, long keys, long words) {
    JitOptions options = new JitOptions(call, count, keys, words);
    options.logging(
        () ->
            load(
                call,
                handle,
                () -> Images.inMemory(call, image).withRegisterCap(options.registerCap(0))));
  }

  @Serves("cuModuleUnload")
  static void unload(Call call, CudaModule module) {
    CudaError.NOT_PERMITTED.unless(module.library().isHidden());
    module.library().unload(call);
  }

  @Serves("cuModuleGetFunction")
  static void getFunction(Call call, Pointer handle, CudaModule module, Pointer name) {
    handle.putLong(CudaError.NOT_FOUND.ifNull(module.function(name.getText())).value());
  }

  @Serves("cuModuleGetFunctionCount")
  static void countFunctions(Call call, Pointer count, CudaModule module) {
    count.putInt(module.kernelNames().size());
  }

  @Serves("cuModuleEnumerateFunctions")
  static void listFunctions(Call call, Pointer handles, int room, CudaModule module) {
    List<String> names = module.kernelNames();
    for (int i = 0; i < Math.min(names.size(), Integer.toUnsignedLong(room)); i++) {
      long handle = CudaError.NOT_FOUND.ifNull(module.function(names.get(i))).value();
      handles.plus((long) i * Long.BYTES).putLong(handle);
    }
  }

  @Serves("cuModuleGetGlobal*")
  static void getGlobal(
      Call call, Pointer address, Pointer bytes, CudaModule module, Pointer name) {
    describe(module.variable(name.getText()), address, bytes);
  }

  @Serves(value = "cuModuleGetLoadingMode", when = Serves.When.ALWAYS)
  static void getLoadingMode(Call call, Pointer mode) {
    mode.putInt(LAZY_LOADING);
  }

  /** Either result may be left out, but not both. */
  static void describe(@Nullable Region found, Pointer address, Pointer bytes) {
    CudaError.INVALID_VALUE.unless(!address.isNull() || !bytes.isNull());
    Region variable = CudaError.NOT_FOUND.ifNull(found);
    address.offerLong(variable.address());
    bytes.offerLong(variable.sizeBytes());
  }

  private static CudaModule load(Call call, Pointer handle, Supplier<DeviceCode> source) {
    CudaContext context = call.context();
    CudaError.INVALID_VALUE.unless(!handle.isNull());
    CudaModule module = CudaLibrary.hidden(call.process(), source.get()).module(call, context);
    handle.putLong(module.value());
    return module;
  }
}
