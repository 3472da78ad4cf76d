package org.simt.bench.exec.api;

import org.simt.bench.exec.cuda.Clusters;
import org.simt.bench.exec.cuda.CudaError;
import org.simt.bench.exec.cuda.CudaFunction;
import org.simt.bench.exec.cuda.Preferences;
import org.simt.bench.exec.cuda.Preferences.Setting;
import org.simt.runtime.launch.LoadedKernel;
import org.simt.source.link.LinkedModule;

/** {@code CUfunction_attribute}, in its order. The runtime numbers those that it can set alike. */
enum FunctionAttribute {
  MAX_THREADS,
  SHARED_BYTES,
  CONSTANT_BYTES,
  LOCAL_BYTES,
  REGISTERS,
  PTX_VERSION,
  BINARY_VERSION,
  CACHE_MODE_CA,
  MAX_DYNAMIC_SHARED_BYTES,
  CARVE_OUT_PERCENT,
  CLUSTER_SIZE_MUST_BE_SET,
  CLUSTER_WIDTH,
  CLUSTER_HEIGHT,
  CLUSTER_DEPTH,
  NON_PORTABLE_CLUSTERS,
  CLUSTER_POLICY;

  static FunctionAttribute numbered(int number) {
    CudaError.INVALID_VALUE.unless(number >= 0 && number < values().length);
    return values()[number];
  }

  int of(CudaFunction function) {
    LoadedKernel kernel = function.kernel();
    LinkedModule module = kernel.module().linked();
    return switch (this) {
      case MAX_THREADS -> function.maxBlockThreads();
      case SHARED_BYTES -> function.resources().sharedBytes();
      case CONSTANT_BYTES -> module.constantBank().length * Integer.BYTES;
      case LOCAL_BYTES -> function.resources().stackBytes();
      case REGISTERS -> function.resources().registers();
      case PTX_VERSION -> module.inputOf(kernel.function()).syntax().edition().target();
      case BINARY_VERSION -> function.binaryArchitecture();
      case CACHE_MODE_CA -> 0;
      case MAX_DYNAMIC_SHARED_BYTES -> function.maxDynamicSharedBytes();
      case CARVE_OUT_PERCENT -> function.preferences().get(Setting.CARVE_OUT_PERCENT, -1);
      case CLUSTER_SIZE_MUST_BE_SET -> new Clusters(function).mustBeSet() ? 1 : 0;
      case CLUSTER_WIDTH, CLUSTER_HEIGHT, CLUSTER_DEPTH -> new Clusters(function).required(axis());
      case NON_PORTABLE_CLUSTERS -> function.preferences().get(Setting.NON_PORTABLE_CLUSTERS, 0);
      case CLUSTER_POLICY -> function.preferences().get(Setting.CLUSTER_POLICY, 0);
    };
  }

  /** Sets it in the preferences of a function, or in those of its kernel. */
  void set(CudaFunction function, Preferences preferences, int value) {
    switch (this) {
      case MAX_DYNAMIC_SHARED_BYTES -> {
        CudaError.INVALID_VALUE.unless(value <= function.optInSharedBytes());
        preferences.set(Setting.MAX_DYNAMIC_SHARED_BYTES, value);
      }
      case CARVE_OUT_PERCENT -> preferences.set(Setting.CARVE_OUT_PERCENT, value);
      case NON_PORTABLE_CLUSTERS ->
          preferences.set(Setting.NON_PORTABLE_CLUSTERS, value == 0 ? 0 : 1);
      case CLUSTER_POLICY -> preferences.set(Setting.CLUSTER_POLICY, value);
      case CLUSTER_WIDTH, CLUSTER_HEIGHT, CLUSTER_DEPTH ->
          new Clusters(function).require(preferences, axis(), value);
      default -> throw CudaError.INVALID_VALUE.exception();
    }
  }

  private int axis() {
    return this == CLUSTER_WIDTH ? 0 : this == CLUSTER_HEIGHT ? 1 : 2;
  }
}
