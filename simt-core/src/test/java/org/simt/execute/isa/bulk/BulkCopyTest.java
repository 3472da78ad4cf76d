package org.simt.execute.isa.bulk;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.simt.DeviceInts;
import org.simt.Gpu;
import org.simt.Kernel;
import org.simt.TensorMap;
import org.simt.config.GpuConfig;
import org.simt.diagnostic.Finding;
import org.simt.diagnostic.KernelFaultException;
import org.simt.execute.tensormap.Element;
import org.simt.observe.KernelObserver;
import org.simt.observe.MemoryEvent;
import org.simt.profile.Profile;

/** What the recorded workloads of {@code reference/hopper} do not show. */
class BulkCopyTest {
  private static final String SIGNALLING = "shared::cluster.global.mbarrier::complete_tx::bytes ";
  private static final String LOAD = "cp.async.bulk." + SIGNALLING;
  private static final String LOAD_BOX = "cp.async.bulk.tensor.2d." + SIGNALLING;
  private static final String STORE = "cp.async.bulk.global.shared::cta.bulk_group ";
  private static final String FLUSH = "cp.async.bulk.commit_group; cp.async.bulk.wait_group 0;";

  /** The body is on line 10, and {@code %a} is each block's own 4,096 bytes. */
  private static Kernel kernel(Gpu gpu, String body) {
    String ptx =
        """
        .version 8.3
        .target sm_90a
        .address_size 64
        .entry k(.param .align 64 .b8 map[128], .param .u64 pa, .param .u64 pb) {
          .reg .b64 %a, %b, %map, %d; .reg .b32 %r, %start; .reg .pred %p;
          .shared .align 1024 .b8 tile[4096]; .shared .align 8 .b64 full; .local .align 64 .b8 own[128];
          ld.param.u64 %a, [pa]; ld.param.u64 %b, [pb]; mov.u64 %map, map; cvta.param.u64 %map, %map;
          mov.u32 %r, %ctaid.x; mad.wide.u32 %a, %r, 4096, %a; mbarrier.init.shared.b64 [full], 1;
          fence.proxy.async.shared::cta; mov.u32 %start, %clock;
          BODY
        }
        """;
    return gpu.loadPtx(ptx.replace("BODY", body)).kernel("k");
  }

  private static String await(int bytes) {
    return "mbarrier.arrive.expect_tx.shared.b64 _, [full], "
        + bytes
        + "; WAIT: mbarrier.try_wait.parity.shared.b64 %p, [full], 0; @!%p bra WAIT;";
  }

  private static DeviceInts numbers(Gpu gpu, int count) {
    return gpu.copyOf(IntStream.range(0, count).toArray());
  }

  /** Runs one thread with a map of 32 x 32 words, whose box is 8 x 4. */
  private static Profile run(Gpu gpu, String body, DeviceInts out) {
    DeviceInts in = numbers(gpu, 1024);
    return kernel(gpu, body).grid(1).block(1).launch(TensorMap.of(in, 32, 32).tiled(8, 4), in, out);
  }

  private static int cycles(String body) {
    try (Gpu gpu = Gpu.create(GpuConfig.h100().with("l2.perfect", true))) {
      DeviceInts out = gpu.ints(1);
      run(gpu, body + "mov.u32 %r, %clock; sub.u32 %r, %r, %start; st.global.u32 [%b], %r;", out);
      return out.toArray()[0];
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          mov.u32 %r, 24; LOAD [tile], [%a], %r, [full]; | copies 24 bytes in bulk
          LOAD [tile+8], [%a], 16, [full]; | offset 8 of the block's shared memory; align it to 16
          LOAD [tile], [%a+8], 16, [full]; | global address
          LOAD [tile+32], [%a], 4096, [full]; | does not fit
          LOAD [tile], [%a], 16, [full+4096]; | an mbarrier of 8 bytes
          LOAD [tile], [%a+4080], 32, [full]; | reads 16 bytes just past the end
          STORE [%a+4096], [tile], 16; | writes 16 bytes just past the end
          BOX [tile+16], [%map, {0, 0}], [full]; | align it to 128
          BOX [tile+4096], [%map, {0, 0}], [full]; | a box of 128 bytes at offset 4096
          BOX [tile], [%map, {3, 0}], [full]; | a multiple of 4, or 16 bytes
          BOX [tile], [%a, {0, 0}], [full]; | malformed tensor map
          add.u64 %d, %a, 16; BOX [tile], [%d, {0, 0}], [full]; | align it to 64
          mov.u64 %d, 0; BOX [tile], [%d, {0, 0}], [full]; | null pointer
          cvta.local.u64 %d, own; BOX [tile], [%d, {0, 0}], [full]; | __grid_constant__
          cp.async.bulk.prefetch.tensor.1d.L2.global [%map, {0}]; | .1d copy through a tensor map of rank 2
          cp.async.bulk.tensor.2d.global.shared::cta.bulk_group [%map, {0, -1}], [tile]; | only a load may
          cp.reduce.async.bulk.tensor.2d.global.shared::cta.inc.bulk_group [%map, {0, 0}], [tile]; | s32 with .inc
          cp.async.bulk.shared::cluster.global.mbarrier::complete_tx::bytes.multicast::cluster [tile], [%a], 16, [full], 2; | ranks 0b10
          cp.async.bulk.shared::cluster.shared::cta.mbarrier::complete_tx::bytes [tile], [tile+16], 16, [full]; | a launch with clusters
          """)
  void aBadCopyIsAFindingOnItsLine(String statements, String cause) {
    String body = statements.replace("LOAD", LOAD).replace("BOX", LOAD_BOX).replace("STORE", STORE);
    try (Gpu gpu = Gpu.create(GpuConfig.tiny())) {
      assertThatThrownBy(() -> run(gpu, body, gpu.ints(1)))
          .isInstanceOf(KernelFaultException.class)
          .hasMessageContainingAll(":10", cause);
    }
  }

  @Test
  void aCheckedCopyFromNowhereCountsAsOneBadAccess() {
    try (Gpu gpu = Gpu.create(GpuConfig.tiny())) {
      DeviceInts in = numbers(gpu, 1024);
      Kernel kernel = kernel(gpu, LOAD + "[tile], [%a+4096], 4096, [full];" + await(4096));
      Profile profile =
          kernel.grid(1).block(1).checked().launch(TensorMap.of(in, 4).tiled(4), in, in);
      assertThat(profile.findings()).map(Finding::count).containsExactly(1L);
    }
  }

  @Test
  void aMapWithWrongBitsEitherRunsOrIsAFinding() {
    Random random = new Random(1);
    int findings = 0;
    try (Gpu gpu = Gpu.create(GpuConfig.tiny())) {
      String body =
          "cp.async.bulk.tensor.3d."
              + SIGNALLING
              + "[tile], [%b, {0, 1, 0}], [full];"
              + "cp.async.bulk.tensor.3d.global.shared::cta.bulk_group [%b, {0, 1, 0}], [tile];";
      Kernel kernel = kernel(gpu, body);
      DeviceInts in = numbers(gpu, 1024);
      TensorMap map = TensorMap.of(in, 16, 8, 8).tiled(8, 4, 2);
      for (int trial = 0; trial < 200; trial++) {
        int[] words = org.simt.execute.tensormap.TensorMap.of(map.bytes()).words();
        for (int flip = 0; flip < 3; flip++) {
          words[random.nextBoolean() ? 2 : random.nextInt(16)] ^= 1 << random.nextInt(32);
        }
        try {
          kernel.grid(1).block(1).launch(map, in, gpu.copyOf(words));
        } catch (KernelFaultException e) {
          assertThat(e).hasMessageContaining(":10");
          findings++;
        }
      }
    }
    assertThat(findings).isBetween(50, 190);
  }

  @Test
  void aKernelCanBuildAMapFromZeros() {
    String edit = "tensormap.replace.tile.%s.global.b1024.%s;";
    String body =
        edit.formatted("global_address", "b64 [%b], %a")
            + edit.formatted("rank", "b32 [%b], 1")
            + edit.formatted("elemtype", "b32 [%b], " + Element.S32.ordinal())
            + edit.formatted("global_dim", "b32 [%b], 0, 30")
            + edit.formatted("global_dim", "b32 [%b], 1, 32")
            + edit.formatted("global_stride", "b64 [%b], 0, 128")
            + edit.formatted("box_dim", "b32 [%b], 0, 4")
            + edit.formatted("box_dim", "b32 [%b], 1, 3")
            + edit.formatted("element_stride", "b32 [%b], 1, 2")
            + "fence.proxy.tensormap::generic.release.gpu;"
            + "fence.proxy.tensormap::generic.acquire.gpu [%b], 128;"
            + (LOAD_BOX + "[tile], [%b, {28, 1}], [full];" + await(32))
            + (STORE + "[%b+128], [tile], 32;" + FLUSH);
    try (Gpu gpu = Gpu.create(GpuConfig.tiny())) {
      DeviceInts out = gpu.ints(40);
      run(gpu, body, out);

      assertThat(out.toArray()).endsWith(60, 61, 0, 0, 124, 125, 0, 0);
    }
  }

  @Test
  void aRowOfBytesIsClippedWithinAWord() {
    try (Gpu gpu = Gpu.create(GpuConfig.tiny())) {
      DeviceInts in = gpu.ints(16).fill(-1);
      DeviceInts out = gpu.ints(4);
      TensorMap map = TensorMap.of(in.asBytes(), 5, 4).strideBytes(16).tiled(16, 1);
      String body =
          LOAD_BOX + "[tile], [%map, {0, 0}], [full];" + await(16) + STORE + "[%b], [tile], 16;";
      kernel(gpu, body).grid(1).block(1).launch(map, in, out);

      assertThat(out.toArray()).containsExactly(-1, 0xff, 0, 0);
    }
  }

  @Test
  void aLoadSeesItsSmsStoresAndEveryBlocksSumCounts() {
    String body =
        "st.global.u32 [%a+4], 1000; fence.proxy.async.global;"
            + (LOAD + "[tile], [%a], 4096, [full];" + await(4096))
            + "cp.reduce.async.bulk.global.shared::cta.bulk_group.add.s32 [%b], [tile], 4096;";
    try (Gpu gpu = Gpu.create(GpuConfig.tiny())) {
      DeviceInts in = gpu.ints(64 * 1024).fill(1);
      DeviceInts out = gpu.ints(1024);
      kernel(gpu, body).grid(64).block(1).launch(TensorMap.of(in, 4).tiled(4), in, out);

      assertThat(out.toArray()).startsWith(64, 64_000, 64).endsWith(64);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          cp.async.bulk.tensor.2d.global.shared::cta.bulk_group [%map, {0, 0}], [tile];  | 128 | 0
          cp.async.bulk.tensor.2d.global.shared::cta.bulk_group [%map, {0, %r}], [tile]; | 512 | 0
          cp.async.bulk.global.shared::cta.bulk_group [%b], [tile], 64;                  | 64  | 0
          cp.reduce.async.bulk.global.shared::cta.bulk_group.add.s32 [%b], [tile], 64;   | 0   | 2048
          """)
  void aWarpMakesEqualStoresOnceButEveryReduction(String copy, long stored, long reduced) {
    try (Gpu gpu = Gpu.create(GpuConfig.tiny())) {
      DeviceInts out = gpu.ints(1024);
      Profile profile =
          kernel(gpu, "mov.u32 %r, %tid.x; and.b32 %r, %r, 3;" + copy + FLUSH)
              .grid(1)
              .block(32)
              .launch(TensorMap.of(out, 32, 32).tiled(8, 4), out, out);

      assertThat(profile.rawCounters())
          .containsEntry("bulk_store_bytes", stored)
          .containsEntry("bulk_reduction_bytes", reduced);
    }
  }

  @Test
  void observersAndCountersHaveEveryByte() {
    Map<String, Integer> bytes = new TreeMap<>();
    KernelObserver observer =
        new KernelObserver() {
          @Override
          public void accessed(MemoryEvent access) {
            bytes.merge(access.space() + " " + access.kind(), access.bytesPerLane(), Integer::sum);
          }
        };
    String body = LOAD_BOX + "[tile], [%map, {0, 30}], [full];" + STORE + "[%b], [tile], 256;";
    try (Gpu gpu = Gpu.create(GpuConfig.tiny())) {
      DeviceInts in = numbers(gpu, 1024);
      TensorMap map = TensorMap.of(in, 32, 32).swizzleBytes(128).tiled(32, 8);
      Profile profile =
          kernel(gpu, body).grid(1).block(1).observe(observer).launch(map, in, gpu.ints(64));

      assertThat(bytes)
          .containsOnly(
              Map.entry("GLOBAL LOAD", 256),
              Map.entry("SHARED STORE", 1024 + Long.BYTES),
              Map.entry("SHARED LOAD", 256),
              Map.entry("GLOBAL STORE", 256));
      assertThat(profile.rawCounters()).containsEntry("bulk_load_bytes", 1024L);
      assertThat(profile.rawCounters()).containsEntry("bulk_store_bytes", 256L);
    }
  }

  @Test
  void aStoreSendsASectorACycleAndOnlyABulkGroupWaitsForIt() {
    String store = STORE + "[%a], [tile], 4096;";
    int small = cycles(STORE + "[%a], [tile], 32;" + FLUSH);

    assertThat(cycles(store + FLUSH) - small).isBetween(120, 135);
    assertThat(cycles(store + "cp.async.commit_group; cp.async.wait_group 0;")).isLessThan(small);
  }

  @Test
  void aLoadThatSplitsSectorsTakesThreeRequestsALine() {
    int aligned = cycles(LOAD + "[tile], [%a], 3968, [full];" + await(3968));
    int shifted = cycles(LOAD + "[tile], [%a+16], 3968, [full];" + await(3968));

    assertThat(shifted - aligned).isBetween(45, 70);
  }
}
