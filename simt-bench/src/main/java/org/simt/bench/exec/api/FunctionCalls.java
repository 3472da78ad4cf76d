package org.simt.bench.exec.api;

import static org.simt.bench.exec.api.FunctionAttribute.CONSTANT_BYTES;
import static org.simt.bench.exec.api.FunctionAttribute.LOCAL_BYTES;
import static org.simt.bench.exec.api.FunctionAttribute.SHARED_BYTES;

import java.nio.ByteBuffer;
import java.util.List;
import org.simt.bench.exec.channel.Pointer;
import org.simt.bench.exec.cuda.Arguments;
import org.simt.bench.exec.cuda.Call;
import org.simt.bench.exec.cuda.CudaError;
import org.simt.bench.exec.cuda.CudaFunction;
import org.simt.bench.exec.cuda.CudaKernel;
import org.simt.bench.exec.cuda.Preferences.Setting;
import org.simt.source.link.ParameterLayout;

/** What a program can ask of a kernel, and the preferences that it can set. */
final class FunctionCalls {
  /** {@code cudaFuncAttributes} has these as {@code size_t}, and then the rest in their order. */
  private static final List<FunctionAttribute> SIZES =
      List.of(SHARED_BYTES, CONSTANT_BYTES, LOCAL_BYTES);

  /** The same since CUDA 11.8, which began to reserve room at its end. */
  private static final int ATTRIBUTES_BYTES = 144;

  private static final int LOADED = 1;

  private FunctionCalls() {}

  @Serves("cudaFuncGetAttributes")
  static void getAttributes(Call call, Pointer result, long handle) {
    CudaFunction function = function(call, handle);
    ByteBuffer struct = Pointer.buffer(ATTRIBUTES_BYTES);
    SIZES.forEach(size -> struct.putLong(size.of(function)));
    for (FunctionAttribute attribute : FunctionAttribute.values()) {
      if (!SIZES.contains(attribute)) {
        struct.putInt(attribute.of(function));
      }
    }
    result.write(struct);
  }

  @Serves("cuFuncGetAttribute")
  static void getAttribute(Call call, Pointer result, int attribute, long handle) {
    result.putInt(FunctionAttribute.numbered(attribute).of(function(call, handle)));
  }

  @Serves("cuKernelGetAttribute")
  static void getAttribute(
      Call call, Pointer result, int attribute, CudaKernel kernel, int device) {
    result.putInt(
        FunctionAttribute.numbered(attribute).of(kernel.function(call, call.contextOn(device))));
  }

  @Serves({"cudaFuncSetAttribute", "cuFuncSetAttribute"})
  static void setAttribute(Call call, long handle, int attribute, int value) {
    CudaFunction function = function(call, handle);
    FunctionAttribute.numbered(attribute).set(function, function.preferences(), value);
  }

  @Serves("cuKernelSetAttribute")
  static void setByDriver(Call call, int attribute, int value, CudaKernel kernel, int device) {
    CudaFunction function = kernel.function(call, call.contextOn(device));
    FunctionAttribute.numbered(attribute).set(function, kernel.preferences(device), value);
  }

  @Serves("cudaKernelSetAttributeForDevice")
  static void setByRuntime(Call call, CudaKernel kernel, int attribute, int value, int device) {
    setByDriver(call, attribute, value, kernel, device);
  }

  @Serves({"cudaFuncSetCacheConfig", "cuFuncSetCacheConfig"})
  static void setCacheConfig(Call call, long handle, int config) {
    function(call, handle).preferences().set(Setting.CACHE_CONFIG, config);
  }

  @Serves("cuKernelSetCacheConfig")
  static void setCacheConfig(Call call, CudaKernel kernel, int config, int device) {
    kernel.preferences(call.contextOn(device).device()).set(Setting.CACHE_CONFIG, config);
  }

  @Serves({"cudaFuncSetSharedMemConfig", "cuFuncSetSharedMemConfig"})
  static void setBankSize(Call call, long handle, int config) {
    function(call, handle).preferences().set(Setting.BANK_SIZE, config);
  }

  /** PyCUDA calls this before each launch. Only {@code cuLaunchGrid} would read the shape. */
  @Serves("cuFuncSetBlockShape")
  static void setBlockShape(Call call, CudaFunction function, int x, int y, int z) {
    CudaError.INVALID_VALUE.unless(x > 0 && y > 0 && z > 0);
  }

  @Serves({"cudaFuncGetName", "cuFuncGetName"})
  static void getName(Call call, Pointer name, long handle) {
    name.putLong(call.keep(function(call, handle).name()));
  }

  @Serves({"cudaFuncGetParamInfo", "cuFuncGetParamInfo"})
  static void getParameter(Call call, long handle, long index, Pointer offset, Pointer bytes) {
    describe(function(call, handle), index, offset, bytes);
  }

  @Serves("cuKernelGetParamInfo")
  static void getParameter(
      Call call, CudaKernel kernel, long index, Pointer offset, Pointer bytes) {
    describe(
        kernel.function(call, kernel.library().anyModule(call).context()), index, offset, bytes);
  }

  @Serves("cuFuncGetModule")
  static void getModule(Call call, Pointer handle, CudaFunction function) {
    handle.putLong(function.module().value());
  }

  @Serves("cuFuncLoad")
  static void load(Call call, CudaFunction function) {
    function.resources();
  }

  /** A function needs nothing more before it is launched. */
  @Serves("cuFuncIsLoaded")
  static void isLoaded(Call call, Pointer state, CudaFunction function) {
    state.putInt(LOADED);
  }

  /** Takes a function, a kernel or a host stub. The runtime calls null an invalid function. */
  static CudaFunction function(Call call, long handle) {
    CudaError.INVALID_DEVICE_FUNCTION.unless(handle != 0 || !call.isRuntime());
    return call.process().registrations().function(call, handle);
  }

  private static void describe(CudaFunction function, long index, Pointer offset, Pointer bytes) {
    List<ParameterLayout.Parameter> all = function.kernel().layout().parameters();
    CudaError.INVALID_VALUE.unless(index >= 0 && index < all.size());
    offset.putLong(Arguments.offsets(function)[(int) index]);
    bytes.offerLong(all.get((int) index).sizeBytes());
  }
}
