package org.simt.bench.exec.cuda;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.simt.diagnostic.InvalidInputException;

/** The errors that calls return. The runtime and the driver number them alike. */
public enum CudaError {
  INVALID_VALUE(1),
  OUT_OF_MEMORY(2),
  NOT_INITIALIZED(3),
  RUNTIME_UNLOADING(4),
  INVALID_CONFIGURATION(9),
  INVALID_PITCH(12),
  INVALID_SYMBOL(13),
  INVALID_CHANNEL_DESCRIPTOR(20),
  INVALID_COPY_DIRECTION(21),
  INVALID_FILTER_SETTING(26),
  INVALID_NORM_SETTING(27),
  DEVICES_UNAVAILABLE(46),
  INVALID_DEVICE_FUNCTION(98),
  NO_DEVICE(100),
  INVALID_DEVICE(101),
  INVALID_CONTEXT(201),
  UNSUPPORTED_LIMIT(215),
  PEER_ACCESS_UNSUPPORTED(217),
  FILE_NOT_FOUND(301),
  OPERATING_SYSTEM(304),
  INVALID_HANDLE(400),
  ILLEGAL_STATE(401),
  NOT_FOUND(500),
  NOT_READY(600),
  ILLEGAL_ADDRESS(700),
  LAUNCH_OUT_OF_RESOURCES(701),
  LAUNCH_TIMEOUT(702),
  PEER_ACCESS_ALREADY_ENABLED(704),
  PEER_ACCESS_NOT_ENABLED(705),
  CONTEXT_IS_DESTROYED(709),
  ASSERT(710),
  HOST_MEMORY_ALREADY_REGISTERED(712),
  HOST_MEMORY_NOT_REGISTERED(713),
  MISALIGNED_ADDRESS(716),
  LAUNCH_FAILURE(719),
  COOPERATIVE_LAUNCH_TOO_LARGE(720),
  NOT_PERMITTED(800),
  NOT_SUPPORTED(801),
  CAPTURE_UNSUPPORTED(900),
  CAPTURE_INVALIDATED(901),
  CAPTURE_MERGE(902),
  CAPTURE_UNMATCHED(903),
  CAPTURE_UNJOINED(904),
  CAPTURE_ISOLATION(905),
  CAPTURE_IMPLICIT(906),
  CAPTURED_EVENT(907),
  CAPTURE_WRONG_THREAD(908),
  GRAPH_UPDATE_FAILURE(910),
  INVALID_CLUSTER_SIZE(912);

  private final int code;

  CudaError(int code) {
    this.code = code;
  }

  public int code() {
    return code;
  }

  public CudaException exception() {
    return new CudaException(this);
  }

  /** Ends the call with this error unless something is so. */
  public void unless(boolean fine) {
    if (!fine) {
      throw exception();
    }
  }

  /** Returns what the driver makes, or ends the call with this error if it refuses. */
  public <T> T ifRefused(Supplier<T> step) {
    try {
      return step.get();
    } catch (InvalidInputException refused) {
      throw exception();
    }
  }

  /** Returns a value, or ends the call with this error if there is none. */
  public <T> T ifNull(@Nullable T value) {
    if (value == null) {
      throw exception();
    }
    return value;
  }
}
