package org.simt.examples.library;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.simt.testing.SimtAssertions.assertThat;

import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.simt.CudaArray;
import org.simt.DeviceFloats;
import org.simt.Gpu;
import org.simt.Kernel;
import org.simt.Launch;
import org.simt.Simt;
import org.simt.Surface;
import org.simt.Texels;
import org.simt.Texture;
import org.simt.config.GpuConfig;
import org.simt.profile.Profile;
import org.simt.scheduler.occupancy.Limiter;

final class LibraryTest {
  private final Gpu gpu = Gpu.create(GpuConfig.h100());

  @AfterEach
  void close() {
    gpu.close();
  }

  static void gather(float[] from, float[] to, int stride) {
    int i = Simt.globalIdX();
    to[i] = from[i * stride];
  }

  @Test
  void aKernelFromAFile() {
    Kernel saxpy = gpu.load(Path.of("workloads/saxpy/kernel.ptx")).kernel("saxpy");
    DeviceFloats x = gpu.copyOf(new float[] {1, 2, 3});
    DeviceFloats y = gpu.floats(3).fill(10);
    Profile profile = saxpy.grid(1).block(32).launch(3, 2.0, x, y);
    assertThat(y.toArray()).containsExactly(12, 14, 16);
    assertThat(profile).hasDivergentBranches(1);
  }

  @Test
  void fromATextureToASurface() {
    Kernel upscale = gpu.load(Path.of("workloads/upscale/kernel.ptx")).kernel("upscale");
    DeviceFloats result = gpu.floats(4);
    CudaArray small = CudaArray.copyOf(Texels.of(gpu.copyOf(new float[] {0, 8}), 2, 1));
    CudaArray large = CudaArray.copyOf(Texels.of(result, 4, 1));
    Texture smooth = Texture.of(small).filter(Texture.Filter.LINEAR).create();

    upscale.grid(1).block(4).launch(smooth, Surface.of(large));

    large.copyTo(result);
    assertThat(result.toArray()).containsExactly(0, 2, 6, 8);
  }

  @Test
  void neighboursReadNeighbours() {
    Launch gather = gpu.compile(LibraryTest.class, "gather").grid(4).block(256);
    DeviceFloats from = gpu.floats(8 * 1024).fill(1);
    DeviceFloats to = gpu.floats(1024);
    Profile strided = gather.label("strided").launch(from, to, 8);
    gpu.flushCaches();

    assertThat(gather.launch(from, to, 1))
        .isFullyCoalesced()
        .hasNoDivergentBranches()
        .hasTheoreticalOccupancy(1.0)
        .isFasterThan(strided);
    assertThat(gather.functional().checked().launch(from, to, 1)).hasNoFindings();
    assertThat(gather.block(32).occupancy()).isLimitedBy(Limiter.BLOCKS);

    assertThatThrownBy(() -> assertThat(strided).isFullyCoalesced())
        .hasMessageContainingAll(
            "Expected the coalescing efficiency of strided to be at least 1, but it is 0.222222.",
            "1152 sectors in 64 requests, where 256 would do");
  }

  @Test
  void anObserverPublishesACounter() {
    Launch gather = gpu.compile(LibraryTest.class, "gather").grid(1).block(64);
    Profile profile = gather.observe(new LinesTouched()).launch(gpu.floats(512), gpu.floats(64), 8);
    assertThat(profile.counter("linesTouched")).isEqualTo(16 + 2);
  }

  @Test
  void aConfigIsAPresetWithChanges() {
    GpuConfig config =
        GpuConfig.a100()
            .withSmCount(8)
            .with("l1.latencyCycles", 40)
            .with(Map.of("l2.slices", 5, "l2.sides", 1));
    assertThat(config.values()).containsEntry("l2.slices", "5").containsEntry("sm.count", "8");
  }
}
