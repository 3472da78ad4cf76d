package org.simt.bench.exec.api;

import org.simt.bench.exec.channel.Pointer;
import org.simt.bench.exec.cuda.Call;

/** What the GPUs are. */
final class DeviceCalls {
  private DeviceCalls() {}

  @Serves({"cudaGetDeviceCount", "cuDeviceGetCount"})
  static void getCount(Call call, Pointer count) {
    count.putInt(call.process().driver().contexts().size());
  }

  @Serves("cuDeviceGet")
  static void get(Call call, Pointer device, int ordinal) {
    device.putInt(call.process().primary(ordinal).device());
  }
}
