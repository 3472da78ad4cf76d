package org.simt;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.simt.config.GpuConfig;
import org.simt.diagnostic.InvalidInputException;
import org.simt.observe.BlockEvent;
import org.simt.observe.KernelObserver;
import org.simt.profile.Profile;

final class ClusterLaunchTest {
  @AutoClose private final Gpu gpu = Gpu.create(GpuConfig.h100());

  private static Kernel empty(Gpu gpu, int target, String directives) {
    String ptx = ".version 8.0\n.target sm_%s\n.address_size 64\n.entry k() %s { ret; }";
    return gpu.loadPtx(ptx.formatted(target, directives)).kernel("k");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ''                             | 6  | 4 | 1 | make the grid's x a multiple of 4
          ''                             | 4  | 2 | 2 | make the grid's y a multiple of 2
          ''                             | 36 | 6 | 3 | a cluster may have 16 blocks, not 18
          ''                             | 32 | 32 | 1 | size in x must be from 1 to 16, not 32
          .reqnctapercluster 2           | 8  | 4 | 1 | requires a cluster of 2 x 1 x 1, not 4 x 1 x 1
          .reqnctapercluster 2           | 3  | 0 | 0 | make the grid's x a multiple of 2
          .reqnctapercluster 65536,65536 | 1  | 0 | 0 | a cluster may have 16 blocks
          .maxclusterrank 4              | 8  | 8 | 1 | allow 4 blocks a cluster, not 8
          .explicitcluster               | 8  | 0 | 0 | must give the size of a cluster
          """)
  void badClustersAreRefused(String directives, int blocks, int x, int y, String reason) {
    Launch launch = empty(gpu, 90, directives).grid(blocks);
    assertThatThrownBy(() -> (x == 0 ? launch : launch.cluster(x, y)).launch())
        .isInstanceOf(InvalidInputException.class)
        .hasMessageContaining(reason);
  }

  @ParameterizedTest
  @CsvSource({"a100, clusters need sm_90", "tiny, the largest of tiny has 2"})
  void theGpuMustBeAbleToHoldACluster(String preset, String reason) {
    try (Gpu other = Gpu.create(GpuConfig.preset(preset))) {
      assertThatThrownBy(() -> empty(other, 80, "").grid(4).cluster(4).launch())
          .hasMessageContaining(reason);
    }
  }

  @Test
  void aCooperativeGridMustBeResidentInItsClusters() {
    Launch launch = empty(gpu, 90, "").grid(264).block(1024).cooperative().functional();
    assertThat(launch.cluster(2).launch().isPartial()).isFalse();
    assertThatThrownBy(() -> launch.cluster(8).launch())
        .hasMessageContaining("hold 240 of its 264 blocks in clusters of 8");
  }

  @ParameterizedTest
  @CsvSource({"1, 32, 131072", "2, 1024, 0", "3, 640, 0", "4, 32, 0"})
  void theGpuHoldsAsManyClustersAsTheCardDid(int row, int threads, int sharedBytes)
      throws IOException {
    Launch launch = empty(gpu, 90, "").grid(1).block(threads).dynamicSharedBytes(sharedBytes);
    String active =
        IntStream.rangeClosed(1, 16)
            .mapToObj(size -> launch.cluster(size).occupancy().clusters().orElseThrow())
            .map(clusters -> " " + clusters.activeClusters())
            .collect(Collectors.joining());
    assertThat(Files.readAllLines(Path.of("../reference/probes/clusters.txt")).get(row))
        .endsWith(":" + active);
  }

  /** The times are those of probes/clusters.txt. */
  @ParameterizedTest
  @CsvSource({"1, 2.371", "2, 0.902", "3, 1.245", "4, 0.751", "8, 0.678", "16, 0.638"})
  void emptyClustersStartAsFastAsOnTheCard(int size, double nanosecondsPerBlock) {
    Kernel kernel = empty(gpu, 90, "");
    double few = kernel.grid(2400).block(32).cluster(size).launch().seconds();
    double many = kernel.grid(2 * 2400).block(32).cluster(size).launch().seconds();
    assertThat((many - few) * 1e9 / 2400).isCloseTo(nanosecondsPerBlock, withinPercentage(5));
  }

  @Test
  void aKernelsOwnClustersStartInOrderAndAreInItsProfile() {
    List<String> started = new ArrayList<>();
    KernelObserver observer =
        new KernelObserver() {
          @Override
          public void blockStarted(BlockEvent block) {
            started.add(block.cluster() + ":" + block.block());
          }
        };
    Profile profile =
        empty(gpu, 90, ".reqnctapercluster 2, 2").grid(4, 2).observe(observer).launch();
    assertThat(started).containsExactly("0:0", "0:1", "0:4", "0:5", "1:2", "1:3", "1:6", "1:7");
    assertThat(profile.metric("launch__cluster_dim_y")).isEqualTo(2);
    assertThat(profile.metric("launch__cluster_size")).isEqualTo(4);
    assertThat(profile.metric("launch__cluster_max_active")).isEqualTo(248);
  }
}
