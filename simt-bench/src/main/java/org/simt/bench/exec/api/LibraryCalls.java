package org.simt.bench.exec.api;

import java.util.List;
import java.util.function.Supplier;
import org.simt.bench.exec.channel.Pointer;
import org.simt.bench.exec.code.DeviceCode;
import org.simt.bench.exec.cuda.Call;
import org.simt.bench.exec.cuda.CudaError;
import org.simt.bench.exec.cuda.CudaKernel;
import org.simt.bench.exec.cuda.CudaLibrary;
import org.simt.runtime.Placement;
import org.simt.runtime.Region;

/** Libraries and their kernels, which belong to no context. Their own options are only hints. */
final class LibraryCalls {
  private LibraryCalls() {}

  @Serves({"cuLibraryLoadData", "cudaLibraryLoadData"})
  static void loadData(Call call, Pointer handle, long image, long keys, long words, int count) {
    load(
        call, handle, new JitOptions(call, count, keys, words), () -> Images.inMemory(call, image));
  }

  @Serves({"cuLibraryLoadFromFile", "cudaLibraryLoadFromFile"})
  static void loadFile(Call call, Pointer handle, Pointer path, long keys, long words, int count) {
    load(call, handle, new JitOptions(call, count, keys, words), () -> Images.inFile(call, path));
  }

  @Serves({"cuLibraryUnload", "cudaLibraryUnload"})
  static void unload(Call call, CudaLibrary library) {
    library.unload(call);
  }

  @Serves({"cuLibraryGetKernel", "cudaLibraryGetKernel"})
  static void getKernel(Call call, Pointer handle, CudaLibrary library, Pointer name) {
    String symbol = name.getText();
    CudaError.NOT_FOUND.ifNull(library.anyModule(call).function(symbol));
    handle.putLong(library.kernel(symbol).value());
  }

  @Serves({"cuLibraryGetKernelCount", "cudaLibraryGetKernelCount"})
  static void countKernels(Call call, Pointer count, CudaLibrary library) {
    count.putInt(library.anyModule(call).kernelNames().size());
  }

  @Serves({"cuLibraryEnumerateKernels", "cudaLibraryEnumerateKernels"})
  static void listKernels(Call call, Pointer handles, int room, CudaLibrary library) {
    List<String> names = library.anyModule(call).kernelNames();
    for (int i = 0; i < Math.min(names.size(), Integer.toUnsignedLong(room)); i++) {
      handles.plus((long) i * Long.BYTES).putLong(library.kernel(names.get(i)).value());
    }
  }

  @Serves("cuLibraryGetModule")
  static void getModule(Call call, Pointer handle, CudaLibrary library) {
    handle.putLong(library.module(call, call.context()).value());
  }

  @Serves({"cuLibraryGetGlobal", "cudaLibraryGetGlobal"})
  static void getGlobal(
      Call call, Pointer address, Pointer bytes, CudaLibrary library, Pointer name) {
    ModuleCalls.describe(
        library.module(call, call.context()).variable(name.getText()), address, bytes);
  }

  @Serves({"cuLibraryGetManaged", "cudaLibraryGetManaged"})
  static void getManaged(
      Call call, Pointer address, Pointer bytes, CudaLibrary library, Pointer name) {
    Region variable = library.anyModule(call).variable(name.getText());
    boolean managed = variable != null && variable.placement() == Placement.UNIFIED;
    ModuleCalls.describe(managed ? variable : null, address, bytes);
  }

  @Serves("cuKernelGetFunction")
  static void getFunction(Call call, Pointer handle, CudaKernel kernel) {
    handle.putLong(kernel.function(call, call.context()).value());
  }

  @Serves("cuKernelGetLibrary")
  static void getLibrary(Call call, Pointer handle, CudaKernel kernel) {
    handle.putLong(kernel.library().value());
  }

  @Serves("cuKernelGetName")
  static void getName(Call call, Pointer name, CudaKernel kernel) {
    name.putLong(call.keep(kernel.name()));
  }

  @Serves("cudaGetKernel")
  static void kernelOf(Call call, Pointer handle, long stub) {
    handle.putLong(
        CudaError.INVALID_DEVICE_FUNCTION
            .ifNull(call.process().registrations().kernel(stub))
            .value());
  }

  @Serves("cudaGetFuncBySymbol")
  static void functionOf(Call call, Pointer handle, long stub) {
    handle.putLong(FunctionCalls.function(call, stub).value());
  }

  /** It is loaded at once, so that a refusal reaches the log while the program still has that. */
  private static void load(
      Call call, Pointer handle, JitOptions options, Supplier<DeviceCode> source) {
    CudaError.INVALID_VALUE.unless(!handle.isNull());
    DeviceCode code = options.logging(source).withRegisterCap(options.registerCap(0));
    CudaLibrary library = new CudaLibrary(call.process(), () -> code);
    try {
      options.logging(() -> library.anyModule(call));
      handle.putLong(library.value());
    } catch (RuntimeException e) {
      library.unload(call);
      throw e;
    }
  }
}
