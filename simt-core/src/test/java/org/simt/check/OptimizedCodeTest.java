package org.simt.check;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.simt.Gpu;
import org.simt.Kernel;
import org.simt.Launch;
import org.simt.config.GpuConfig;
import org.simt.diagnostic.Finding;
import org.simt.profile.Profile;
import org.simt.runtime.engine.TinyKernel;

/** The checker runs optimised code, and finds in it just what it finds in the kernel as written. */
class OptimizedCodeTest {
  private static final int THREADS = 32;

  /** Gives each thread four words of {@code tile} at {@code %r8}, and its neighbour's at r9. */
  private static final String WORDS =
      "mov.u32 %r7, tile; mad.lo.u32 %r8, %t, 16, %r7; xor.b32 %r6, %t, 1;"
          + " mad.lo.u32 %r9, %r6, 16, %r7; ";

  private static Profile run(
      String body, int threads, UnaryOperator<Kernel> compiling, UnaryOperator<Launch> running) {
    try (Gpu gpu = Gpu.create(GpuConfig.tiny())) {
      Kernel kernel = compiling.apply(TinyKernel.load(gpu, body));
      return running
          .apply(kernel.grid(1).block(threads))
          .launch(gpu.copyOf(new int[64]).named("a"), gpu.ints(64).named("b"), 3);
    }
  }

  /** The findings of a body whose listing shows that a pass has been at work. */
  private static List<String> findings(String body, int threads, String listed) {
    UnaryOperator<Kernel> optimized =
        kernel -> {
          assertThat(kernel.listing()).containsPattern(listed);
          return kernel;
        };
    List<String> asWritten = texts(run(body, threads, Kernel::unoptimized, Launch::checked));
    assertThat(texts(run(body, threads, optimized, Launch::checked))).isEqualTo(asWritten);
    assertThat(texts(run(body, threads, optimized, launch -> launch.functional().checked())))
        .isEqualTo(asWritten);
    return asWritten;
  }

  private static List<String> texts(Profile profile) {
    return profile.findings().stream().map(Finding::toString).toList();
  }

  @Test
  void aDeadLoadIsCheckedButNotMade() {
    String body =
        "ld.global.u32 %r1, [%a]; mad.wide.u32 %rd0, %r1, 4, %mine; ld.u32 %r2, [%rd0+252];";
    assertThat(findings(body, THREADS, "ld.u32 .* free"))
        .singleElement()
        .asString()
        .contains("thread (1,0,0) reads 4 bytes just past the end of a", "(31 times)");
    assertThat(run(body, THREADS, kernel -> kernel, launch -> launch).l2Sectors()).isZero();
  }

  @Test
  void aRepeatedLoadIsFoundOnEachOfItsLines() {
    String body =
        """
        ld.global.nc.u32 %r1, [%b];
        ld.global.nc.u32 %r2, [%b]; add.u32 %r3, %r1, %r2; st.global.u32 [%mine], %r3;
        """;
    assertThat(findings(body, THREADS, "ld.global.nc.u32 .* free"))
        .map(text -> text.substring(0, text.indexOf(": block")))
        .containsExactly("kernel.ptx:14: uninitialized", "kernel.ptx:15: uninitialized");
  }

  @Test
  void eachPartOfAMergedLoadIsJudgedAlone() {
    String body =
        WORDS
            + """
            st.shared.u32 [%r8], %t; bar.sync 0; ld.shared.u32 %r1, [%r8];
            ld.shared.u32 %r2, [%r8+4]; add.u32 %r3, %r1, %r2; st.global.u32 [%mine], %r3;
            """;
    assertThat(findings(body, THREADS, "ld.shared.v2"))
        .singleElement()
        .asString()
        .startsWith("kernel.ptx:15: uninitialized")
        .contains("reads 4 bytes at offset 4 of tile");
  }

  @Test
  void thePartOfAMergedStoreThatIsWithinBoundsIsMade() {
    String body =
        """
        .shared .align 8 .b32 last[1]; st.shared.u32 [last], 4;
        st.shared.u32 [last+4], 5;
        bar.sync 0; ld.shared.u32 %r1, [last]; mad.wide.u32 %rd0, %r1, 64, %a; st.u32 [%rd0], 0;
        """;
    assertThat(findings(body, 1, "st.shared.v2"))
        .satisfiesExactly(
            first -> assertThat(first).contains(":15: ", "4 bytes just past the end of last"),
            second -> assertThat(second).contains(":16: ", "just past the end of a"));
  }

  @Test
  void accessesThatCrossAShuffleAreStillOrderedByIt() {
    String body =
        WORDS
            + """
            st.shared.u32 [%r8], %t; shfl.sync.bfly.b32 %r1, %t, 1, 31, -1; st.shared.u32 [%r8+4], %t;
            ld.shared.u32 %r2, [%r9]; add.u32 %r3, %r1, %r2; st.global.u32 [%mine], %r3;
            """;
    assertThat(findings(body, THREADS, "st.shared.v2")).isEmpty();
    assertThat(findings(body.replace("[%r9]", "[%r9+4]"), THREADS, "st.shared.v2"))
        .singleElement()
        .asString()
        .startsWith("kernel.ptx:15: race");
  }

  @Test
  void anAggregatedAtomicIsMadeByEveryLane() {
    assertThat(findings("atom.global.add.u32 %r1, [%a+256], 1; st.u32 [%mine], %r1;", 32, "popc"))
        .singleElement()
        .asString()
        .contains("thread (0,0,0) atomically updates 4 bytes just past the end of a", "(32 times)");
  }

  @Test
  void theCollectivesOfAnAggregatedAtomicOrderNothing() {
    String body =
        WORDS
            + """
            st.shared.u32 [%r8], %t; red.global.add.u32 [%a+252], %t;
            ld.shared.u32 %r2, [%r9]; st.global.u32 [%mine], %r2;
            """;
    assertThat(findings(body, THREADS, "redux")).singleElement().asString().contains(":15: race");
  }

  @Test
  void theCopiesOfAnUnrolledBarrierAreOneBarrier() {
    String body =
        """
        shr.u32 %r1, %t, 5; shfl.sync.idx.b32 %r1, %r1, 0, 31, -1; redux.sync.max.u32 %r1, %r1, -1;
        mad.lo.u32 %r2, %r1, 3, 2; mov.u32 %r3, 0;
        AGAIN: bar.sync 0; add.u32 %r3, %r3, 1; setp.lt.u32 %p0, %r3, %r2; @%p0 bra AGAIN;
        """;
    assertThat(findings(body, 2 * THREADS, "(?s)bar.sync.*bar.sync.*bar.sync")).isEmpty();
  }
}
