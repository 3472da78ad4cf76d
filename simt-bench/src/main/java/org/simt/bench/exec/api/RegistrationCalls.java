package org.simt.bench.exec.api;

import org.simt.bench.exec.channel.Pointer;
import org.simt.bench.exec.cuda.Call;

/** What the code that nvcc adds to a program calls. A fatbin's handle is its own address. */
final class RegistrationCalls {
  private RegistrationCalls() {}

  @Serves(
      value = {"__cudaRegisterFatBinary", "__cudaRegisterFatBinaryEnd"},
      when = Serves.When.DEFERRED)
  static void registerFatbin(Call call, long fatbin) {
    call.process().registrations().fatbin(fatbin);
  }

  @Serves(value = "__cudaUnregisterFatBinary", when = Serves.When.DEFERRED)
  static void unregisterFatbin(Call call, long fatbin) {
    call.process().registrations().unregister(call, fatbin);
  }

  @Serves(value = "__cudaRegisterFunction", when = Serves.When.DEFERRED)
  static void registerKernel(Call call, long fatbin, long stub, long unused, Pointer name) {
    call.process().registrations().fatbin(fatbin).addKernel(stub, name);
  }

  @Serves(value = "__cudaRegisterVar", when = Serves.When.DEFERRED)
  static void registerVariable(Call call, long fatbin, long shadow, long unused, Pointer name) {
    call.process().registrations().fatbin(fatbin).addVariable(shadow, name);
  }

  @Serves(value = "__cudaRegisterManagedVar", when = Serves.When.DEFERRED)
  static void registerManaged(Call call, long fatbin, Pointer pointer, long unused, Pointer name) {
    call.process().registrations().fatbin(fatbin).addManagedVariable(pointer, name);
  }

  /** Comes before the host's first use of a managed variable. */
  @Serves("__cudaInitModule")
  static int initialize(Call call, long fatbin) {
    call.process().registrations().fatbin(fatbin).module(call, call.context());
    return 1;
  }

  /** The stub serves as the handle, so that a launch's errors come from the launch. */
  @Serves(value = "__cudaGetKernel", when = Serves.When.ALWAYS)
  static void getKernel(Call call, Pointer handle, long stub) {
    handle.putLong(stub);
  }
}
