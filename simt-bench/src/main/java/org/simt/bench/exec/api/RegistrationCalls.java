package org.simt.bench.exec.api;

import org.simt.bench.exec.channel.Pointer;
import org.simt.bench.exec.cuda.Call;

/** What the code that nvcc adds to a program calls. A fatbin's handle is its own address. */
final class RegistrationCalls {
  private RegistrationCalls() {}

  @Serves(
      value = {
        "__cudaRegisterFatBinary",
        "__cudaRegisterFatBinaryEnd",
        "__cudaUnregisterFatBinary",
        "__cudaRegisterVar"
      },
      when = Serves.When.DEFERRED)
  static void registerFatbin(Call call, long fatbin) {}

  @Serves(value = "__cudaRegisterFunction", when = Serves.When.DEFERRED)
  static void registerKernel(Call call, long fatbin, long hostFunction, Pointer name) {
    call.process().registrations().addKernel(fatbin, hostFunction, name);
  }

  @Serves(value = "__cudaGetKernel", when = Serves.When.ALWAYS)
  static void getKernel(Call call, Pointer handle, long hostFunction) {
    handle.putLong(hostFunction);
  }
}
