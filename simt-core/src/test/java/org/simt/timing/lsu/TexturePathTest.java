package org.simt.timing.lsu;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.simt.CudaArray;
import org.simt.Gpu;
import org.simt.Launch;
import org.simt.Texels;
import org.simt.Texture;
import org.simt.config.GpuConfig;
import org.simt.profile.Profile;
import org.simt.profile.StallReason;

/** The figures are an H100's, for the kernels of hopper-micro/texture. */
final class TexturePathTest {
  private static final Path KERNELS = Path.of("../reference/hopper-micro/texture/kernel.ptx");
  private static final GpuConfig TINY = GpuConfig.tiny();

  @ParameterizedTest
  @CsvSource({
    "rate_2d, 1, POINT, 8",
    "rate_2d, 1, LINEAR, 8",
    "rate_gather, 1, POINT, 16",
    "rate_2d_float4, 4, POINT, 16",
    "rate_2d_float4, 4, LINEAR, 32",
    // Only the half of the texel that holds the one channel is read.
    "rate_2d, 4, POINT, 8",
    "rate_2d, 4, LINEAR, 16"
  })
  void aWarpOfFloatsTakesSoManyCycles(
      String kernel, int channels, Texture.Filter filter, long cycles) {
    try (Gpu gpu = Gpu.create(TINY)) {
      Texture image = image(gpu, 32, channels).filter(filter).create();
      Launch launch = gpu.load(KERNELS).kernel(kernel).grid(1).block(1024);
      launch.launch(image, 1, gpu.floats(1024));

      Profile shorter = launch.launch(image, 2, gpu.floats(1024));
      Profile longer = launch.launch(image, 6, gpu.floats(1024));

      assertThat(longer.cycles() - shorter.cycles())
          .isCloseTo(4 * 8 * 32 * cycles, withinPercentage(3));
      assertThat(longer.stallCycles(StallReason.TEX_THROTTLE)).isPositive();
    }
  }

  @ParameterizedTest
  @CsvSource({"POINT, 132", "LINEAR, 137"})
  void aDependentSampleTakesSoManyCycles(Texture.Filter filter, long cycles) {
    try (Gpu gpu = Gpu.create(TINY)) {
      Texture image = image(gpu, 32, 1).filter(filter).create();
      Launch launch = gpu.load(KERNELS).kernel("chase_2d").grid(1).block(32);
      launch.launch(image, 8, gpu.floats(32));

      long shorter = launch.launch(image, 8, gpu.floats(32)).cycles();
      long longer = launch.launch(image, 72, gpu.floats(32)).cycles();

      assertThat(longer - shorter).isCloseTo(64 * cycles, withinPercentage(3));
    }
  }

  @Test
  void aQuadInAColumnReadsTwoSectorsOfAnArrayAndFourOfPitchedMemory() {
    try (Gpu gpu = Gpu.create(TINY)) {
      Launch launch = gpu.load(KERNELS).kernel("sweep_columns").grid(1).block(32);
      Texture pitched = Texture.of(Texels.of(gpu.floats(64 * 64), 64, 64)).create();

      Profile ofArray = launch.launch(image(gpu, 64, 1).create(), 1, gpu.floats(32));
      Profile ofRows = launch.launch(pitched, 1, gpu.floats(32));

      assertThat(ofArray.rawCounter("texture_requests")).isEqualTo(8);
      assertThat(ofArray.rawCounter("texture_sectors")).isEqualTo(8 * 2);
      assertThat(ofRows.rawCounter("texture_sectors")).isEqualTo(8 * 4);
    }
  }

  @Test
  void aShortFifoExposesMissesOnAnyNumberOfHostThreads() {
    Profile shallow = sweep(16, 1);

    assertThat(shallow.cycles()).isGreaterThan(2 * sweep(1024, 1).cycles());
    assertThat(sweep(16, 2).rawCounters()).isEqualTo(shallow.rawCounters());
  }

  private static Profile sweep(int fifoRequests, int threads) {
    try (Gpu gpu = Gpu.create(TINY.with(Map.of("texture.fifoRequests", fifoRequests)))) {
      gpu.setHostThreads(threads);
      Launch launch = gpu.load(KERNELS).kernel("sweep_rows").grid(2).block(256);
      return launch.launch(image(gpu, 512, 1).create(), 32, gpu.floats(512));
    }
  }

  private static Texture.Builder image(Gpu gpu, int side, int channels) {
    Texels texels = Texels.of(gpu.floats((long) side * side * channels).fill(2.25f), side, side);
    return Texture.of(CudaArray.copyOf(texels.channels(channels)));
  }
}
