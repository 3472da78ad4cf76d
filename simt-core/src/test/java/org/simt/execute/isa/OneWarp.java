package org.simt.execute.isa;

import org.simt.DeviceInts;
import org.simt.Gpu;
import org.simt.config.GpuConfig;
import org.simt.diagnostic.KernelFaultException;
import org.simt.profile.Profile;
import org.simt.runtime.engine.TinyKernel;

/** Runs statements, with the registers of {@link TinyKernel}, on one warp and under the checker. */
final class OneWarp {
  private OneWarp() {}

  /** What each lane leaves in {@code %r1}. */
  static int[] run(String statements) {
    try (Gpu gpu = Gpu.create(GpuConfig.tiny())) {
      DeviceInts results = gpu.ints(32);
      Profile profile =
          TinyKernel.load(gpu, statements + "st.global.u32 [%mine], %r1;")
              .grid(1)
              .block(32)
              .checked()
              .launch(results, results, 0);
      if (!profile.findings().isEmpty()) {
        throw new KernelFaultException(profile.findings());
      }
      return results.toArray();
    }
  }
}
