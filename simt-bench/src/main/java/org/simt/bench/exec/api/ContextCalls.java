package org.simt.bench.exec.api;

import org.simt.bench.exec.channel.Pointer;
import org.simt.bench.exec.cuda.Call;
import org.simt.bench.exec.cuda.CudaContext;
import org.simt.bench.exec.cuda.CudaError;

/** Contexts, and which GPU a thread uses. */
final class ContextCalls {
  /** The bits of {@code CUctx_flags}. */
  private static final int ALL_FLAGS = 0xff;

  private static final int WAYS_TO_WAIT = 7;
  private static final int MAP_HOST = 8;
  private static final int API_VERSION = 3020;

  private ContextCalls() {}

  @Serves(value = "cuInit", when = Serves.When.ALWAYS)
  static void initialize(Call call, int flags) {
    CudaError.INVALID_VALUE.unless(flags == 0);
    call.process().initialize();
  }

  @Serves("cudaSetDevice")
  static void setDevice(Call call, int device) {
    CudaContext primary = call.process().primary(device);
    primary.holdForRuntime();
    call.thread().setContext(primary);
  }

  @Serves("cudaInitDevice")
  static void initDevice(Call call, int device, int deviceFlags, int flags) {
    call.process().primary(device).holdForRuntime();
    if (flags != 0) {
      setPrimaryFlags(call, device, deviceFlags);
    }
  }

  @Serves({"cudaGetDevice", "cuCtxGetDevice"})
  static void getDevice(Call call, Pointer device) {
    device.putInt(call.current().device());
  }

  @Serves("cuCtxGetDevice_v2")
  static void getDeviceOf(Call call, Pointer device, long context) {
    device.putInt(namedOrCurrent(call, context).device());
  }

  @Serves({"cudaDeviceSynchronize", "cudaThreadSynchronize", "cuCtxSynchronize"})
  static void synchronize(Call call) {
    synchronizeNamed(call, 0);
  }

  @Serves("cuCtxSynchronize_v2")
  static void synchronizeNamed(Call call, long context) {
    CudaContext named = namedOrCurrent(call, context);
    call.process().captures().requireNoneIn(named);
    call.await(named.allWork());
  }

  @Serves({"cudaDeviceReset", "cudaThreadExit"})
  static void reset(Call call) {
    resetPrimary(call, call.current().device());
  }

  @Serves("cuDevicePrimaryCtxReset*")
  static void resetPrimary(Call call, int device) {
    call.process().primary(device).destroy(call);
  }

  @Serves("cuDevicePrimaryCtxRetain")
  static void retainPrimary(Call call, Pointer context, int device) {
    CudaContext primary = call.process().primary(device);
    context.putLong(primary.value());
    primary.retain();
  }

  @Serves("cuDevicePrimaryCtxRelease*")
  static void releasePrimary(Call call, int device) {
    call.process().primary(device).letGo(call);
  }

  @Serves("cuDevicePrimaryCtxGetState")
  static void getPrimaryState(Call call, int device, Pointer flags, Pointer active) {
    flags.putInt(call.process().primary(device).flags());
    active.putInt(call.process().primary(device).isActive() ? 1 : 0);
  }

  @Serves("cuDevicePrimaryCtxSetFlags*")
  static void setPrimaryFlags(Call call, int device, int flags) {
    call.process().primary(device).setFlags(checked(flags));
  }

  @Serves({"cudaSetDeviceFlags", "cuCtxSetFlags"})
  static void setFlags(Call call, int flags) {
    call.context().setFlags(checked(flags));
  }

  /** A primary context always maps pinned memory. */
  @Serves({"cudaGetDeviceFlags", "cuCtxGetFlags"})
  static void getFlags(Call call, Pointer flags) {
    CudaContext context = call.current();
    boolean reset = !context.isActive() && !call.thread().contexts().isEmpty();
    flags.putInt(context.flags() | (context.isPrimary() && !reset ? MAP_HOST : 0));
  }

  @Serves("cuCtxCreate*")
  static void create(Call call, Pointer handle, int flags, int device) {
    call.requireHealth();
    handle.putLong(0);
    CudaContext context =
        new CudaContext(call.process(), call.process().primary(device).device(), false);
    context.setFlags(checked(flags));
    context.activate();
    call.thread().contexts().push(context);
    handle.putLong(context.value());
  }

  @Serves("cuCtxCreate_v3")
  static void createWithAffinity(
      Call call, Pointer handle, long unused, int count, int flags, int device) {
    CudaError.NOT_SUPPORTED.unless(count == 0);
    create(call, handle, flags, device);
  }

  /** The parameters are an array of affinities, its length, and a pointer for graphics. */
  @Serves("cuCtxCreate_v4")
  static void createWithParameters(
      Call call, Pointer handle, Pointer parameters, int flags, int device) {
    createWithAffinity(
        call, handle, 0, parameters.isNull() ? 0 : parameters.plus(8).getInt(), flags, device);
  }

  @Serves({"cuCtxDestroy*", "cuCtxDetach"})
  static void destroy(Call call, long handle) {
    CudaContext context = named(call, handle);
    CudaError.INVALID_CONTEXT.unless(!context.isPrimary());
    context.destroy(call);
    if (call.thread().contexts().peek() == context) {
      call.thread().setContext(null);
    }
  }

  @Serves("cuCtxGetCurrent")
  static void getCurrent(Call call, Pointer handle) {
    CudaContext current = call.thread().contexts().peek();
    handle.putLong(current == null ? 0 : current.value());
  }

  @Serves("cuCtxSetCurrent")
  static void setCurrent(Call call, long handle) {
    call.thread().setContext(handle == 0 ? null : named(call, handle));
  }

  @Serves("cuCtxPushCurrent*")
  static void push(Call call, long handle) {
    call.thread().contexts().push(named(call, handle));
  }

  @Serves("cuCtxPopCurrent*")
  static void pop(Call call, Pointer handle) {
    CudaContext current = call.current();
    handle.offerLong(current.value());
    call.thread().setContext(null);
  }

  @Serves("cuCtxGetApiVersion")
  static void getApiVersion(Call call, long handle, Pointer version) {
    namedOrCurrent(call, handle);
    version.putInt(API_VERSION);
  }

  @Serves("cuCtxGetId")
  static void getId(Call call, long handle, Pointer id) {
    id.putLong(namedOrCurrent(call, handle).value());
  }

  static CudaContext named(Call call, long handle) {
    CudaError.INVALID_VALUE.unless(handle != 0);
    return CudaError.INVALID_CONTEXT.ifNull(
        call.process().handles().find(CudaContext.class, handle));
  }

  static CudaContext namedOrCurrent(Call call, long handle) {
    return handle == 0 ? call.context() : named(call, handle);
  }

  private static int checked(int flags) {
    CudaError.INVALID_VALUE.unless(
        (flags & ~ALL_FLAGS) == 0 && Integer.bitCount(flags & WAYS_TO_WAIT) <= 1);
    return flags;
  }
}
