package org.simt.bench.exec.cuda;

import java.util.EnumMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a program has set for a function, or for a kernel on one GPU. */
public final class Preferences {
  /** What can be set, and to what. */
  public enum Setting {
    MAX_DYNAMIC_SHARED_BYTES(0, Integer.MAX_VALUE),
    CARVE_OUT_PERCENT(-1, 100),
    /** {@code cudaFuncCache}: no preference, shared memory, L1, or equal parts. */
    CACHE_CONFIG(0, 3),
    /** {@code cudaSharedMemConfig}, which only Kepler heeded. */
    BANK_SIZE(0, 2),
    CLUSTER_WIDTH(0, Integer.MAX_VALUE),
    CLUSTER_HEIGHT(0, Integer.MAX_VALUE),
    CLUSTER_DEPTH(0, Integer.MAX_VALUE),
    NON_PORTABLE_CLUSTERS(0, 1),
    CLUSTER_POLICY(0, 2);

    private final int least;
    private final int most;

    Setting(int least, int most) {
      this.least = least;
      this.most = most;
    }
  }

  private final Map<Setting, Integer> values = new EnumMap<>(Setting.class);
  private final @Nullable Preferences fallback;

  Preferences(@Nullable Preferences fallback) {
    this.fallback = fallback;
  }

  public int get(Setting setting, int unset) {
    return values.getOrDefault(setting, fallback == null ? unset : fallback.get(setting, unset));
  }

  public void set(Setting setting, int value) {
    CudaError.INVALID_VALUE.unless(value >= setting.least && value <= setting.most);
    values.put(setting, value);
  }
}
