package org.simt.execute.isa;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.simt.diagnostic.KernelFaultException;

/** The memory that a kernel gets without declaring it. */
class StackAndSharedTest {
  @Test
  void allocaGivesEachLaneItsOwnSizeAtTheStatedAlignment() {
    int[] gaps =
        OneWarp.run(
            """
            add.u32 %r2, %t, 1; cvt.u64.u32 %rd0, %r2;
            alloca.u64 %rd1, %rd0, 16; alloca.u64 %rd2, 4, 16;
            st.local.u8 [%rd1], 100; st.local.u32 [%rd2], -1; ld.local.u8 %r3, [%rd1];
            sub.u64 %rd2, %rd2, %rd1; abs.s64 %rd2, %rd2; cvt.u32.u64 %r1, %rd2; add.u32 %r1, %r1, %r3;
            """);
    assertThat(gaps).startsWith(116).endsWith(132);
  }

  @Test
  void restoringTheStackInALoopReusesItsMemory() {
    int[] trips =
        OneWarp.run(
            """
            mov.u32 %r1, 0;
            AGAIN: stacksave.u32 %r2; alloca.u32 %r3, 1000; st.local.u32 [%r3+996], %r1;
            ld.local.u32 %r1, [%r3+996]; stackrestore.u32 %r2;
            add.u32 %r1, %r1, 1; setp.lt.u32 %p0, %r1, 20; @%p0 bra AGAIN;
            """);
    assertThat(trips).containsOnly(20);
  }

  @Test
  void anAllocaPastTheLimitIsAStackOverflowOfTheLanesThatRunIt() {
    assertThatThrownBy(() -> OneWarp.run("setp.eq.u32 %p0, %t, 9; @%p0 alloca.u64 %rd0, -8;"))
        .isInstanceOf(KernelFaultException.class)
        .hasMessageContainingAll("(9,0,0)", "4096 bytes with alloca");
  }

  @Test
  void theBarriersInReservedSharedMemoryStartAtZeroAndOverlapNoVariable() {
    int[] words =
        OneWarp.run(
            """
            mov.u32 %r2, tile; mad.lo.u32 %r2, %t, 4, %r2; st.shared.u32 [%r2], -1; bar.sync 0;
            mov.u32 %r2, %reserved_smem_offset_1; ld.shared.u32 %r1, [%r2+16];
            """);
    assertThat(words).containsOnly(0);
  }

  @Test
  void totalSharedMemoryIsCountedInAllocationUnits() {
    String body = ".shared .b32 ten[10]; mov.u32 %r2, ten; mov.u32 %r1, %total_smem_size;";
    assertThat(OneWarp.run(body)).containsOnly(4096 + 128);
  }

  @Test
  void aSpecialRegisterCanBeReadAsAVectorWhoseFourthElementIsZero() {
    String body = "mov.v4.u32 {%r2, %r3, %r4, %r5}, %ntid; mad.lo.u32 %r1, %r2, %r3, %r5;";
    assertThat(OneWarp.run(body)).containsOnly(32);
  }
}
