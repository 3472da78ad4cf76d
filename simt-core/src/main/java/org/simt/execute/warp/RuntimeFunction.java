package org.simt.execute.warp;

import org.jspecify.annotations.Nullable;

/** The functions that PTX declares {@code .extern} and the driver supplies. */
public enum RuntimeFunction {
  PRINTF("vprintf", 2, 4),
  ASSERT_FAIL("__assertfail", 5, 0),
  MALLOC("malloc", 1, 8),
  ALIGNED_MALLOC("__cuda_syscall_aligned_malloc", 2, 8),
  FREE("free", 1, 0),
  GET_PARAMETER_BUFFER("__cudaCDP2GetParameterBufferV2", 4, 8),
  LAUNCH_DEVICE("__cudaCDP2LaunchDeviceV2", 2, 4),
  LAUNCH_DEVICE_PER_THREAD("__cudaCDP2LaunchDeviceV2_ptsz", 2, 4),
  CREATE_STREAM("__cudaCDP2StreamCreateWithFlags", 2, 4),
  DESTROY_STREAM("__cudaCDP2StreamDestroy", 1, 4),
  GET_LAST_ERROR("__cudaCDP2GetLastError", 0, 4),
  PEEK_AT_LAST_ERROR("__cudaCDP2PeekAtLastError", 0, 4),
  GET_ERROR_NAME("__cudaCDP2GetErrorName", 1, 8),
  GET_ERROR_STRING("__cudaCDP2GetErrorString", 1, 8),
  CUDA_MALLOC("__cudaCDP2Malloc", 2, 4),
  CUDA_FREE("__cudaCDP2Free", 1, 4),
  GET_DEVICE("__cudaCDP2GetDevice", 1, 4),
  GET_DEVICE_COUNT("__cudaCDP2GetDeviceCount", 1, 4),
  GET_ATTRIBUTE("__cudaCDP2DeviceGetAttribute", 3, 4),
  GET_LIMIT("__cudaCDP2DeviceGetLimit", 2, 4),
  GET_CACHE_CONFIG("__cudaCDP2DeviceGetCacheConfig", 1, 4),
  GET_VERSION("__cudaCDP2RuntimeGetVersion", 1, 4),
  /** Sets a thread's last error and returns it, for the functions that are written in PTX. */
  FAIL("__simt_fail", 1, 4);

  private final String symbol;
  private final int argumentCount;
  private final int resultBytes;

  RuntimeFunction(String symbol, int argumentCount, int resultBytes) {
    this.symbol = symbol;
    this.argumentCount = argumentCount;
    this.resultBytes = resultBytes;
  }

  /** The function that has this name in PTX, or null. */
  public static @Nullable RuntimeFunction named(String symbol) {
    for (RuntimeFunction function : values()) {
      if (function.symbol.equals(symbol)) {
        return function;
      }
    }
    return null;
  }

  public int argumentCount() {
    return argumentCount;
  }

  public boolean hasResult() {
    return resultBytes > 0;
  }

  public int resultBytes() {
    return resultBytes;
  }
}
