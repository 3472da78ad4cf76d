package org.simt.runtime.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.simt.DeviceInts;
import org.simt.Gpu;
import org.simt.KernelModule;
import org.simt.Launch;
import org.simt.config.GpuConfig;
import org.simt.diagnostic.Finding;
import org.simt.diagnostic.KernelFaultException;
import org.simt.observe.BlockEvent;
import org.simt.observe.KernelObserver;
import org.simt.profile.Profile;

/**
 * The kernel {@code node(log, n)} appends {@code n} to a log as its last act. Before that, it
 * launches the children that a test has given to {@code n}.
 */
final class ChildLaunchTest {
  private static final String NULL_STREAM = "0";
  private static final String TAIL = "3";
  private static final String FIRE_AND_FORGET = "4";

  private static final int HOST_TO_DEVICE = 1;
  private static final int DEVICE_TO_DEVICE = 3;

  private static final int PENDING = 140;
  private static final String LOG_THE_ERROR =
      "{ .param .b32 e; call (e), __cudaCDP2GetLastError, (); ld.param.b32 %n, [e]; }";

  private final Gpu gpu = Gpu.create(GpuConfig.tiny().with("device.pendingLaunches", PENDING));
  private final DeviceInts log = gpu.copyOf(new int[1000]);
  private final StringBuilder launches = new StringBuilder();

  @AfterEach
  void close() {
    gpu.close();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aTailLaunchWaitsForItsParentAndForAllThatCameOfIt(boolean functional) {
    launch(0, 1, TAIL).launch(0, 2, TAIL).launch(0, 3, FIRE_AND_FORGET);
    launch(3, 4, TAIL).launch(1, 5, NULL_STREAM).launch(5, 6, TAIL);
    Profile profile = root(functional).launch(log, 0);
    assertThat(logged()).containsExactly(0, 3, 4, 1, 5, 6, 2);
    assertThat(profile.metric("simt__child_launches.sum")).isEqualTo(6);
    assertThat(profile.metric("sm__ctas_launched.sum")).isEqualTo(7);
  }

  @ParameterizedTest
  @ValueSource(strings = {NULL_STREAM, "2", "%stream"})
  void aChildStartsWhenTheOneBeforeItInItsStreamIsComplete(String stream) {
    launch(0, 1, stream).launch(0, 2, stream).launch(1, 3, TAIL);
    root(false).launch(log, 0);
    assertThat(logged()).containsSubsequence(1, 3, 2);
  }

  @Test
  void childrenInOneStreamTakeLongerThanChildrenSideBySide() {
    launch(0, 1, NULL_STREAM).launch(0, 1, NULL_STREAM).launch(0, 1, NULL_STREAM);
    launch(2, 1, FIRE_AND_FORGET).launch(2, 1, FIRE_AND_FORGET).launch(2, 1, FIRE_AND_FORGET);
    Launch root = root(false);
    long leaf = root.launch(log, 1).cycles();
    assertThat(root.launch(log, 0).cycles()).isGreaterThan(root.launch(log, 2).cycles() + leaf / 2);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aCopyTakesItsTurnInItsStream(boolean functional) {
    launch(0, 1, TAIL).copy(400, 4, 12, DEVICE_TO_DEVICE, TAIL).launch(0, 2, TAIL);
    root(functional).checked().launch(log, 0);
    assertThat(logged()).containsExactly(0, 1, 2);
    assertThat(Arrays.copyOfRange(log.toArray(), 100, 103)).containsExactly(0, 1, 0);
  }

  @Test
  void aCopyOfOddBytesLeavesTheirNeighbours() {
    int[] words = new int[1000];
    words[200] = 0x44332211;
    log.copyFrom(words);
    copy(401, 800, 2, DEVICE_TO_DEVICE, NULL_STREAM).root(false).launch(log, 0);
    assertThat(log.get(100)).isEqualTo(0x00221100);
  }

  @Test
  void aKernelCannotCopyFromTheHost() {
    copy(400, 0, 4, HOST_TO_DEVICE, NULL_STREAM).launches.append(LOG_THE_ERROR);
    Profile profile = root(false).launch(log, 0);
    assertThat(logged()).as("cudaErrorInvalidMemcpyDirection").containsExactly(21);
    assertThat(profile.metric("simt__child_launches.sum")).isZero();
  }

  @Test
  void moreChildrenThanCanBeResidentAllRun() {
    launch(0, 1, FIRE_AND_FORGET);
    root(false).block(130).launch(log, 0);
    assertThat(logged()).hasSize(260);
  }

  @Test
  void anEmptyGridIsAnErrorForTheThreadAndTheKernelGoesOn() {
    launch(0, 1, NULL_STREAM, 0);
    launches.append(LOG_THE_ERROR);
    Profile profile = root(false).launch(log, 0);
    assertThat(logged()).as("cudaErrorInvalidConfiguration").containsExactly(9);
    assertThat(profile.metric("simt__child_launches_refused.sum")).isOne();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aRecursionWithNoEndStopsAtTheBudgetAndLeaksNothing(boolean functional) {
    launch(0, 0, TAIL);
    long free = gpu.availableBytes();
    assertThat(root(functional).instructionBudget(2000).launch(log, 0).isPartial()).isTrue();
    assertThat(gpu.availableBytes()).isEqualTo(free);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aChildsFaultIsTheLaunchs(boolean functional) {
    launch(0, 1, TAIL);
    DeviceInts tooShort = gpu.copyOf(new int[2]);
    assertThatThrownBy(() -> root(functional).launch(tooShort, 0))
        .isInstanceOf(KernelFaultException.class);
    tooShort.clear();
    assertThat(root(functional).checked().launch(tooShort, 0).findings())
        .extracting(Finding::kind)
        .containsExactly(Finding.Kind.OUT_OF_BOUNDS);
  }

  @ParameterizedTest
  @CsvSource({"3, false", "3, true", "0, false", "0, true", "4, true"})
  void launchesPastThePendingLimitFail(String stream, boolean functional) {
    launch(0, 1, stream);
    launches.append("setp.ne.u32 %p, %n, 0; @%p bra CHILD;" + LOG_THE_ERROR + "CHILD:");
    Launch root = root(functional).block(200);
    for (int run = 0; run < 2; run++) {
      log.clear();
      Profile profile = root.launch(log, 0);
      assertThat(Arrays.stream(logged()).filter(n -> n == 1)).hasSize(PENDING);
      assertThat(Arrays.stream(logged()).filter(n -> n == 69))
          .as("cudaErrorLaunchPendingCountExceeded")
          .hasSize(200 - PENDING);
      assertThat(profile.metric("simt__child_launches_refused.sum")).isEqualTo(200 - PENDING);
    }
  }

  /** As in reference/probes/device-runtime.txt, where the limit is 2,048. */
  @ParameterizedTest
  @CsvSource({"0, 200, 140", "4, 200, 140", "3, 140, 200"})
  void tailLaunchesLimitALoopAndOthersARecursion(String stream, int fromLoop, int fromRecursion) {
    launches.append(".reg .b32 %i; mov.u32 %i, 0; LOOP:");
    launch(0, 1, stream);
    launches.append("add.u32 %i, %i, 1; setp.lt.u32 %p, %i, 200; @%p bra LOOP;");
    for (int depth = 2; depth < 202; depth++) {
      launch(depth, depth + 1, stream);
    }
    Launch root = root(true);
    assertThat(root.launch(log, 0).metric("simt__child_launches.sum")).isEqualTo(fromLoop);
    assertThat(root.launch(log, 2).metric("simt__child_launches.sum")).isEqualTo(fromRecursion);
  }

  @Test
  void aStoppedLaunchLeavesNoLaunchPending() {
    launch(0, 1, TAIL);
    Launch root = root(false).block(PENDING);
    DeviceInts tooShort = gpu.ints(2);
    assertThatThrownBy(() -> root.launch(tooShort, 0)).isInstanceOf(KernelFaultException.class);
    assertThat(root.launch(log, 0).metric("simt__child_launches.sum")).isEqualTo(PENDING);
  }

  @Test
  void observersTellTheGridsApart() {
    launch(0, 1, TAIL).launch(1, 2, TAIL);
    List<Long> grids = new ArrayList<>();
    KernelObserver observer =
        new KernelObserver() {
          @Override
          public void blockStarted(BlockEvent block) {
            grids.add(block.grid());
          }
        };
    root(false).observe(observer).launch(log, 0);
    assertThat(grids).containsExactly(0L, 1L, 2L);
  }

  private ChildLaunchTest launch(int parent, int child, String stream) {
    return launch(parent, child, stream, 1);
  }

  private ChildLaunchTest launch(int parent, int child, String stream, int blocks) {
    launches.append(
        """
        { .param .b64 k, s, buffer; .param .align 4 .b8 grid[12], block[12]; .param .b32 shared, e;
          setp.ne.u32 %p, %n, PARENT; @%p bra SKIP;
          mov.u64 %rd, node; st.param.b64 [k], %rd; st.param.b32 [shared], 0;
          st.param.b32 [grid], BLOCKS; st.param.b32 [grid+4], 1; st.param.b32 [grid+8], 1;
          st.param.b32 [block], 1; st.param.b32 [block+4], 1; st.param.b32 [block+8], 1;
          call (buffer), __cudaCDP2GetParameterBufferV2, (k, grid, block, shared);
          ld.param.b64 %rd, [buffer]; setp.eq.u64 %p, %rd, 0; @%p bra SKIP;
          st.u64 [%rd], %log; st.u32 [%rd+8], CHILD; st.param.b64 [k], %rd; st.param.b64 [s], STREAM;
          call (e), __cudaCDP2LaunchDeviceV2, (k, s);
          SKIP: }
        """
            .replace("PARENT", "" + parent)
            .replace("CHILD", "" + child)
            .replace("BLOCKS", "" + blocks)
            .replace("STREAM", stream));
    return this;
  }

  /** Has the root copy within the log, from one byte offset to another. */
  private ChildLaunchTest copy(int to, int from, int bytes, int kind, String stream) {
    launches.append(
        """
        { .reg .b64 %to, %from; .reg .b32 %e;
          add.u64 %to, %log, TO; add.u64 %from, %log, FROM; setp.eq.u32 %p, %n, 0;
          @%p call (%e), __cudaCDP2MemcpyAsync, (%to, %from, REST); }
        """
            .replace("TO", "" + to)
            .replace("FROM", "" + from)
            .replace("REST", bytes + ", " + kind + ", " + stream));
    return this;
  }

  private Launch root(boolean functional) {
    String ptx =
        """
        .version 8.0
        .target sm_90
        .address_size 64
        .extern .func (.param .b64 r) __cudaCDP2GetParameterBufferV2(
          .param .b64 k, .param .align 4 .b8 g[12], .param .align 4 .b8 b[12], .param .b32 s);
        .extern .func (.param .b32 r) __cudaCDP2LaunchDeviceV2(.param .b64 b, .param .b64 s);
        .extern .func (.param .b32 r) __cudaCDP2StreamCreateWithFlags(.param .b64 s, .param .b32 f);
        .extern .func (.param .b32 r) __cudaCDP2GetLastError();
        .extern .func (.param .b32 r) __cudaCDP2MemcpyAsync(
          .param .b64 to, .param .b64 from, .param .b64 n, .param .b32 kind, .param .b64 s);
        .entry node(.param .u64 plog, .param .u32 pn) {
          .reg .b64 %log, %rd, %stream; .reg .b32 %n, %at; .reg .pred %p; .local .b64 handle;
          ld.param.u64 %log, [plog]; ld.param.u32 %n, [pn];
          { .param .b64 s; .param .b32 f, e;
            cvta.local.u64 %rd, handle; st.param.b64 [s], %rd; st.param.b32 [f], 1;
            call (e), __cudaCDP2StreamCreateWithFlags, (s, f); ld.local.b64 %stream, [handle]; }
          LAUNCHES
          atom.global.add.u32 %at, [%log], 1; mad.wide.u32 %rd, %at, 4, %log;
          st.global.u32 [%rd+4], %n;
          ret;
        }
        """;
    KernelModule module = gpu.loadPtx(ptx.replace("LAUNCHES", launches));
    assertThat(module.kernelNames()).containsExactly("node");
    Launch launch = module.kernel("node").grid(1);
    return functional ? launch.functional() : launch;
  }

  private int[] logged() {
    return Arrays.copyOfRange(log.toArray(), 1, 1 + log.get(0));
  }
}
