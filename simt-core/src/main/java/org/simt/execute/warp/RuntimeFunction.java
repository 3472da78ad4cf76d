package org.simt.execute.warp;

import org.jspecify.annotations.Nullable;

/** The functions that PTX declares {@code .extern} and the driver supplies. */
public enum RuntimeFunction {
  PRINTF("vprintf", 2, 4),
  ASSERT_FAIL("__assertfail", 5, 0),
  MALLOC("malloc", 1, 8),
  FREE("free", 1, 0),
  GET_PARAMETER_BUFFER("__cudaCDP2GetParameterBufferV2", 4, 8),
  LAUNCH_DEVICE("__cudaCDP2LaunchDeviceV2", 2, 4),
  CREATE_STREAM("__cudaCDP2StreamCreateWithFlags", 2, 4),
  DESTROY_STREAM("__cudaCDP2StreamDestroy", 1, 4),
  GET_LAST_ERROR("__cudaCDP2GetLastError", 0, 4),
  PEEK_AT_LAST_ERROR("__cudaCDP2PeekAtLastError", 0, 4);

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
