package org.simt.bench.exec.cuda;

import org.jspecify.annotations.Nullable;
import org.simt.bench.exec.code.Resources;
import org.simt.bench.exec.cuda.Preferences.Setting;
import org.simt.diagnostic.InvalidInputException;
import org.simt.runtime.launch.LoadedKernel;
import org.simt.scheduler.occupancy.Occupancy;
import org.simt.scheduler.occupancy.SmResources;

/** A kernel in a context, with the attributes that the program has set. */
public final class CudaFunction extends Handle {
  private static final int SHARED_BYTES_WITHOUT_OPT_IN = 48 << 10;

  /** What each {@code cudaFuncCache} stands for, as {@code cuda_occupancy.h} has it. */
  private static final int[] CARVE_OUT_OF_CACHE_CONFIG = {-1, 100, 0, 50};

  private final CudaModule module;
  private final LoadedKernel kernel;
  private final Preferences preferences;
  private @Nullable Resources resources;

  CudaFunction(CudaModule module, LoadedKernel kernel) {
    super(module.context().process());
    this.module = module;
    this.kernel = kernel;
    preferences = new Preferences(module.library().kernel(name()).preferences(context().device()));
  }

  public CudaModule module() {
    return module;
  }

  public CudaContext context() {
    return module.context();
  }

  /** Returns its PTX name. */
  public String name() {
    return kernel.function().name();
  }

  public Preferences preferences() {
    return preferences;
  }

  /** Returns the kernel as a launch would take it now. */
  public LoadedKernel kernel() {
    int config = preferences.get(Setting.CACHE_CONFIG, 0);
    config = config == 0 ? context().cachePreference() : config;
    int percent = preferences.get(Setting.CARVE_OUT_PERCENT, -1);
    return kernel.withCarveOut(percent < 0 ? CARVE_OUT_OF_CACHE_CONFIG[config] : percent);
  }

  /** Returns what it needs of an SM. Of a kernel that simt cannot run, only a cubin can tell. */
  public Resources resources() {
    if (resources == null) {
      Resources assembled = module.code().resources(name());
      try {
        int stackBytes = assembled == null ? kernel.frameBytes() : assembled.stackBytes();
        resources = new Resources(kernel.registers(), kernel.staticSharedBytes(), stackBytes);
      } catch (InvalidInputException cannotRun) {
        if (assembled == null) {
          throw cannotRun;
        }
        resources = assembled;
      }
    }
    return resources;
  }

  /** Returns the target of the machine code that hardware would run: 90 for sm_90. */
  public int binaryArchitecture() {
    return module.code().binaryArchitecture();
  }

  /** Returns the largest block that its bounds and its registers allow. */
  public int maxBlockThreads() {
    return kernel.maxBlockThreads(resources().registers());
  }

  /** Returns the most dynamic shared memory that a launch may ask for. */
  public int maxDynamicSharedBytes() {
    int withoutOptIn = SHARED_BYTES_WITHOUT_OPT_IN - resources().sharedBytes();
    return preferences.get(
        Setting.MAX_DYNAMIC_SHARED_BYTES, Math.max(0, Math.min(withoutOptIn, optInSharedBytes())));
  }

  /** Returns the most dynamic shared memory that it can be allowed. */
  public int optInSharedBytes() {
    SmResources sm = kernel.module().gpu().sm();
    return sm.sharedBytes() - sm.reservedSharedBytes() - resources().sharedBytes();
  }

  /** Returns how many blocks fit an SM, whatever its bounds and its opt-in allow. */
  public Occupancy occupancy(int threads, int dynamicSharedBytes) {
    long sharedBytes = (long) resources().sharedBytes() + dynamicSharedBytes;
    return kernel().occupancy(threads, resources().registers(), sharedBytes);
  }
}
