package org.simt.check;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.simt.DeviceInts;
import org.simt.Gpu;
import org.simt.Kernel;
import org.simt.Launch;
import org.simt.config.GpuConfig;
import org.simt.diagnostic.Finding;

/**
 * A kernel for Hopper in PTX, whose lines say what the checker must find on them, as in {@code //
 * race}. It must find just that in both engines, optimised and not.
 *
 * <p>{@code %in} and {@code %out} hold 4,096 words, and {@code %raw} has never been written. The
 * thread's word of {@code tile} is at {@code %mine}, and at {@code %theirs} in the block whose rank
 * differs in the last bit. That block's {@code full} and {@code empty} are at {@code %full} and
 * {@code %empty}. {@code %first} is true in thread 0, {@code %low} in warp 0, and {@code %even} in
 * blocks of even rank.
 */
record MarkedKernel(int blocks, int cluster, int threads) {
  static final String CLUSTER_SYNC = "barrier.cluster.arrive; barrier.cluster.wait;";

  private static final Gpu GPU = Gpu.create(GpuConfig.h100());
  private static final int WORDS = 4096;
  private static final Pattern MARK = Pattern.compile("// ([a-z -]+)$");
  private static final Pattern WAIT = Pattern.compile("WAIT\\((\\S+), (\\S+)\\)");
  private static final String FRAME =
      """
      .version 8.6
      .target sm_90a
      .address_size 64
      .entry k(.param .u64 pin, .param .u64 pout, .param .u64 praw) {
        .reg .b64 %in, %out, %raw, %result, %a, %b, %rd<4>;
        .reg .b32 %t, %rank, %other, %mine, %theirs, %full, %empty, %v, %r<8>;
        .reg .f32 %f<12>;
        .reg .pred %first, %low, %even, %done, %p<4>;
        .shared .align 1024 .b32 tile[2048];
        .shared .align 8 .b64 full, empty;
        ld.param.u64 %in, [pin]; ld.param.u64 %out, [pout]; ld.param.u64 %raw, [praw];
        mov.u32 %t, %tid.x; mov.u32 %rank, %cluster_ctarank; xor.b32 %other, %rank, 1;
        setp.eq.u32 %first, %t, 0; setp.lt.u32 %low, %t, 32; setp.lt.u32 %even, %rank, %other;
        mov.u32 %mine, tile; mad.lo.u32 %mine, %t, 4, %mine; mov.u32 %v, 0;
        mov.u32 %r0, %ctaid.x; mad.lo.u32 %r0, %r0, 512, %t; mad.wide.u32 %result, %r0, 4, %out;
        NEIGHBOUR
      BODY
        st.global.u32 [%result], %v;
        ret;
      }
      """;
  private static final String NEIGHBOUR =
      "mapa.shared::cluster.u32 %theirs, %mine, %other; mov.u32 %full, full; mov.u32 %empty, empty;"
          + " mapa.shared::cluster.u32 %full, %full, %other;"
          + " mapa.shared::cluster.u32 %empty, %empty, %other;";

  /** Thread 0 gives both mbarriers their counts, and the whole cluster waits for that. */
  static String barriers(int full, int empty) {
    return "@%%first mbarrier.init.shared.b64 [full], %d; @%%first mbarrier.init.shared.b64 [empty], %d; %s\n"
        .formatted(full, empty, CLUSTER_SYNC);
  }

  /**
   * Holds the findings to the marks, and returns their messages. {@code WAIT(barrier, parity)} is a
   * loop, and a body that names {@code %even} runs with the blocks' parts swapped too.
   */
  String check(String body) {
    String messages = checkAsIs(body);
    if (body.contains("%even")) {
      checkAsIs("not.pred %even, %even; " + body);
    }
    return messages;
  }

  private String checkAsIs(String body) {
    String loop =
        "{ AGAIN: mbarrier.try_wait.parity.shared.b64 %done, [$1], $2; @!%done bra AGAIN; }";
    String ptx =
        FRAME
            .replace("NEIGHBOUR", cluster > 1 ? NEIGHBOUR : "")
            .replace("BODY", WAIT.matcher(body).replaceAll(loop));
    List<String> marks = new ArrayList<>();
    List<String> lines = ptx.lines().toList();
    for (int line = 1; line <= lines.size(); line++) {
      Matcher mark = MARK.matcher(lines.get(line - 1));
      for (String kind : mark.find() ? mark.group(1).split(" ", -1) : new String[0]) {
        marks.add(kind + " at kernel.ptx:" + line);
      }
    }
    Kernel optimized = GPU.loadPtx(ptx).kernel("k");
    List<Finding> findings = List.of();
    for (Kernel kernel : List.of(optimized.unoptimized(), optimized)) {
      for (boolean timed : List.of(true, false)) {
        findings = run(kernel, timed);
        assertThat(findings)
            .as("timed: %s, %s", timed, findings)
            .map(finding -> finding.toString().replaceAll("(\\S+): (\\S+): .*", "$2 at $1"))
            .containsExactlyInAnyOrderElementsOf(marks);
      }
    }
    return findings.toString();
  }

  private List<Finding> run(Kernel kernel, boolean timed) {
    DeviceInts in = GPU.copyOf(IntStream.range(0, WORDS).toArray()).named("in");
    DeviceInts out = GPU.copyOf(new int[WORDS]).named("out");
    DeviceInts raw = GPU.ints(WORDS).named("raw");
    Launch launch = kernel.grid(blocks).block(threads).checked();
    launch = cluster > 1 ? launch.cluster(cluster, 1, 1) : launch;
    return (timed ? launch : launch.functional()).launch(in, out, raw).findings();
  }
}
