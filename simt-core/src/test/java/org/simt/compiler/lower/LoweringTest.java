package org.simt.compiler.lower;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.simt.compiler.SmallKernel;
import org.simt.compiler.Snippet;
import org.simt.compiler.ir.Routine;
import org.simt.diagnostic.InvalidInputException;

class LoweringTest {
  private static String text(String statements) {
    return Snippet.of(statements).text();
  }

  /** The kernel, and then each function that it can reach. */
  private static List<String> texts(String declarations, String statements) {
    return SmallKernel.of(declarations, statements).lowered().routines().stream()
        .map(routine -> Snippet.of(routine).text())
        .toList();
  }

  @Test
  void anInnerNameHidesAnOuterOneUntilItsScopeEnds() {
    assertThat(text("not.b32 r0, r0; { .reg .b32 r0; not.b32 r0, r0; } not.b32 r0, r0;"))
        .isEqualTo("not.b32 r0, r0; not.b32 r1, r1; not.b32 r0, r0");
  }

  @Test
  void eachScopeHasItsOwnLabels() {
    Routine routine =
        SmallKernel.of("{ L: bar.sync 0; @p0 bra L; } { L: bar.sync 1; @p0 bra L; }").routine();
    assertThat(routine.blocks())
        .flatMap(block -> block.targets())
        .map(SmallKernel::lineOf)
        .containsExactly(1, 3);
  }

  @Test
  void theComponentsOfAVectorAreRegistersOfTheirOwn() {
    assertThat(text(".reg .v2 .b32 v; ld.v2.b32 v, [d0]; sub.u32 v.x, v.y, v.r;"))
        .isEqualTo("ld.v2.b32 {r0, r1}, [d2]; sub.u32 r0, r1, r0");
  }

  /** Arguments start at byte 64 of the bank, after the block's size and then the grid's. */
  @Test
  void wholeWordsOfParametersAndTheLaunchsShapeAreConstants() {
    assertThat(
            text(
                "ld.param.u32 r0, [n]; mov.u32 r0, %ntid.y; mov.u32 r0, %nctaid.z; ld.param.v2.u32 {r0, r1}, [a];"))
        .isEqualTo(
            "mov.b32 r0, c[72]; mov.u32 r0, c[4]; mov.u32 r0, c[20]; mov.b32 r0, c[64]; mov.b32 r1, c[68]");
    assertThat(text("ld.param.u8 r0, [n+1]; ld.param.u32 d0, [n];"))
        .isEqualTo("ld.param.u8 r0, [0+73]; ld.param.u32 d1, [0+72]");
  }

  @Test
  void onlyAMoveReadsASpecialRegister() {
    assertThat(text("cvt.u64.u32 d0, %tid.x;")).isEqualTo("mov.b32 r0, %tid.x; cvt.u64.u32 d1, r0");
  }

  @Test
  void anIndexCountsElementsAndAnOffsetBytes() {
    assertThat(
            text(
                ".shared .b64 s[9]; ld.shared.b64 d0, s[2]; ld.shared.b64 d0, [s+8]; ld.shared.b64 d0, s[r0+3];"))
        .isEqualTo(
            "ld.shared.b64 d0, [0+16]; ld.shared.b64 d0, [0+8]; mad.wide.s32 d1, r2, 8, 0; ld.shared.b64 d0, [d1+24]");
  }

  @Test
  void sharedVariablesLieAtTheirAlignmentAndThoseOfOtherKernelsTakeNoRoom() {
    LoweredKernel kernel =
        SmallKernel.of(
                ".shared .b32 unused[99]; .shared .b64 wide;",
                ".shared .b8 three[3]; mov.u32 r0, three; mov.u32 r0, wide; mov.u32 r0, wide+4;")
            .lowered();
    assertThat(Snippet.of(kernel.routines().get(0)).text())
        .isEqualTo("mov.u32 r0, 0; mov.u32 r0, 8; mov.u32 r0, 12");
    assertThat(kernel.staticSharedBytes()).isEqualTo(8 + 8);
  }

  @ParameterizedTest
  @CsvSource({"4, 48", "64, 64"})
  void everyDynamicArrayStartsAfterAllStaticOnesOnAtLeast16Bytes(int alignment, int start) {
    String arrays =
        ".extern .shared .b8 one[]; .extern .shared .align "
            + alignment
            + " .b8 two[]; .shared .b8 late[33];";
    assertThat(texts(arrays, "mov.u32 r0, one; mov.u32 r0, two; mov.u32 r0, late;"))
        .containsExactly("mov.u32 r0, " + start + "; mov.u32 r0, " + start + "; mov.u32 r0, 0");
  }

  @Test
  void aKernelsFrameStartsAtZeroAndAFunctionsAtItsFramePointer() {
    String locals = ".local .b8 one; .local .b64 wide; st.local.b64 [wide], 1;";
    assertThat(texts(".func f() { " + locals + " ret; }", locals + " call f;"))
        .satisfiesExactly(
            kernel -> assertThat(kernel).startsWith("st.local.b64 [0+8], 1; call"),
            function -> assertThat(function).isEqualTo("st.local.b64 [d0+8], 1"));
  }

  @Test
  void aCallPassesItsResultAndThenEachArgumentInSlotsOf16Bytes() {
    String function =
        ".func (.reg .b32 y) f(.reg .b32 x, .param .b64 z) { ld.param.b32 y, [z+4]; ret; }";
    assertThat(texts(function, "call (r0), f, (r1, d0);"))
        .satisfiesExactly(
            kernel ->
                assertThat(kernel)
                    .startsWith(
                        "st.frame.b32.outgoing [0+16], r0; st.frame.b64.outgoing [0+32], d1; call")
                    .endsWith("ld.frame.b32.outgoing r2, [0]"),
            callee ->
                assertThat(callee)
                    .isEqualTo(
                        "ld.frame.b32 r0, [d1+16]; ld.frame.b32 r2, [d1+36]; st.frame.b32 [d1], r2"));
  }

  @Test
  void aStructIsCopiedToItsSlotEightBytesAtATime() {
    assertThat(
            texts(
                    ".func f(.param .b8 s[12]) { ret; }",
                    ".local .b8 one; .param .b8 s[12]; call f, (s);")
                .get(0))
        .startsWith(
            "ld.frame.b64 d0, [0+16]; st.frame.b64.outgoing [0], d0; ld.frame.b32 r1, [0+24]; st.frame.b32.outgoing [0+8], r1; call");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          call recursive; call recursive;                         | k recursive plain
          P: .callprototype ()_ (); call d0, P;                   | k tabled moved
          P: .callprototype ()_ (.param .b32 _); call d0, (r0), P; | k unary
          T: .calltargets plain, moved; call d0, T;               | k plain moved
          """)
  void aKernelHoldsTheFunctionsThatItsCallsCanEnter(String statements, String names) {
    String functions =
        """
        .func plain() { ret; } .func tabled() { ret; } .func moved() { ret; }
        .func unary(.param .b32 x) { ret; } .func recursive() { call plain; call recursive; ret; }
        .global .u64 table[] = {tabled, unary};
        .entry other() { .reg .b64 d; mov.u64 d, moved; mov.u64 d, other; tex.1d d; ret; }
        """;
    assertThat(SmallKernel.of(functions, statements).lowered().routines())
        .map(Routine::name)
        .containsExactly(names.split(" "));
  }

  @Test
  void aBranchThatLeadsOnlyToTheEndIsAnExit() {
    assertThat(text("@p0 bra A; bar.sync 0; A: bra B; B: C:"))
        .isEqualTo("@p0 exit.written; bar.sync 0");
    assertThat(text("@p0 bra A; bar.sync 0; A: @p1 ret;")).startsWith("@p0 bra.written");
  }

  @Test
  void lanesThatLeaveALoopAtTheEndOfAKernelWaitForNobody() {
    Routine routine = SmallKernel.of("@p0 bra END; L: bar.sync 0; @p1 bra L; END:").routine();
    assertThat(routine.blocks())
        .filteredOn(block -> block.forks())
        .singleElement()
        .satisfies(
            latch ->
                assertThat(latch.next().nodes()).map(Object::toString).containsExactly("exit"));
  }

  @Test
  void aGuardedReturnCountsAsABranchAndOnlyAKernelsEndsTheThread() {
    assertThat(texts(".func f() { .reg .pred p; @p ret; @p exit; ret; }", "@p0 ret; call f;"))
        .satisfiesExactly(
            kernel -> assertThat(kernel).startsWith("@p0 exit.written"),
            function -> assertThat(function).isEqualTo("written p0; @p0 ret; @p0 exit.written"));
  }

  @Test
  void nothingFollowsATrapUnlessItIsGuarded() {
    assertThat(text("@p0 trap; bar.sync 0; trap; bar.sync 1;")).isEqualTo("@p0 trap; bar.sync 0");
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          .reg .b32 count; not.b32 r0, cuont;    | 2 | cuont is not declared; did you mean count?
          not.b32 r15, r0; not.b32 r16, r0;      | 2 | r16 is not declared
          not.b32 r01, r0;                       | 1 | r01 is not declared
          { .reg .b32 x; } not.b32 x, x;         | 2 | x is not declared
          { L: bar.sync 0; } bra L;              | 2 | L is not declared
          .reg .b32 x; .reg .b64 x;              | 2 | x is declared twice
          L: bar.sync 0; L: bar.sync 0;          | 2 | L is declared twice
          .reg .b32 x[2];                        | 1 | use .local
          st.local.spill.b32 [0], 1;             | 1 | PTX has no modifier .spill
          st.frame.b32 [0], 1;                   | 1 | PTX has no modifier .frame
          .local .b8 x[524288]; .local .b8 y;    | 2 | y brings the stack frame to 524289 bytes
          .shared .b8 x[1073741825];             | 1 | more than any GPU has
          ld.global.u32 r0, [elsewhere];         | 1 | elsewhere is .extern
          ld.u32 r0, [p0];                       | 1 | p0 is neither a variable nor a register
          ld.u32 r0, d0[1];                      | 1 | d0 is not an array
          @r0 bar.sync 0;                        | 1 | r0 must be a predicate
          st.param.u32 [n], 1;                   | 1 | copy n to .local first
          bra r0;                                | 1 | r0 is not a label
          L: bra.idx L;                          | 1 | .idx is not a modifier
          ret r0;                                | 1 | it takes 0 operands, not 1
          L: brx.idx r0, L;                      | 1 | needs a list of .branchtargets
          T: .branchtargets L; L: brx.idx d0, T; | 2 | must be a 32-bit register
          call k;                                | 1 | k is a kernel
          call r0;                               | 1 | neither a function nor a 64-bit register
          call f;                                | 1 | differ in number or size from those of f
          call f, (r0, r0);                      | 1 | differ in number or size from those of f
          .param .b8 x[17]; call f, (x);         | 2 | differ in number or size from those of f
          call f, (p0);                          | 1 | p0 is a .pred register
          call bodiless;                         | 1 | bodiless has no body
          T: .calltargets bodiless; call d0, T;  | 2 | bodiless is not a function that this module defines
          exit; add.u32 r0, r0;                  | 2 | 3 operands
          """)
  void aRefusalGivesTheLineAndTheCause(String statements, int line, String cause) {
    SmallKernel kernel =
        SmallKernel.of(
            ".extern .global .b32 elsewhere; .func bodiless(); .func f(.param .b32 x) { ret; }",
            statements);
    assertThatThrownBy(kernel::lowered)
        .isInstanceOf(InvalidInputException.class)
        .hasMessageStartingWith("k.ptx:" + line + ": ")
        .hasMessageContaining(cause);
  }

  @Test
  void aRefusalNamesTheSourceLineBeforeThatOfThePtx() {
    assertThatThrownBy(SmallKernel.of(".file 1 \"k.cu\"", ".loc 1 40 0 add.u32 r0, r0;")::lowered)
        .hasMessageStartingWith("k.cu:40: k.ptx:1: ");
  }
}
