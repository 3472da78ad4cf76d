package org.simt;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.simt.diagnostic.InvalidInputException;
import org.simt.source.cuda.CudaCompiler;
import org.simt.source.cuda.Dialect;

final class LinkingTest {
  private static final String HEADER = ".version 8.0\n.target sm_90\n.address_size 64\n";

  /** Stores what {@code f} returns. */
  private static final String CALLER =
      """
      .visible .entry k(.param .u64 out) {
        .reg .b32 r; .reg .b64 p; .param .b32 v;
        call (v), f, (); ld.param.b32 r, [v]; ld.param.u64 p, [out]; st.b32 [p], r;
      }
      """;

  private static final String EXTERN_F = ".extern .func (.param .b32 v) f();\n";

  @AutoClose private final Gpu gpu = Gpu.create();

  private KernelModule link(String... inputs) {
    return gpu.linkPtx(List.of(inputs).stream().map(HEADER::concat).toArray(String[]::new));
  }

  private static String function(String linkage, String name, String setsR) {
    return "%s .func (.param .b32 v) %s() { .reg .b32 r; %s; st.param.b32 [v], r; }\n"
        .formatted(linkage, name, setsR);
  }

  private int result(KernelModule module) {
    DeviceInts out = gpu.ints(1);
    module.kernel("k").grid(1).block(1).launch(out);
    return out.toArray()[0];
  }

  @Test
  void eachInputKeepsItsPrivateNames() {
    KernelModule module =
        link(
            EXTERN_F + ".global .u32 x = 1;" + function("", "g", "mov.b32 r, 100") + CALLER,
            ".global .u32 x = 2;"
                + function("", "g", "ld.global.b32 r, [x]")
                + function(
                    ".visible", "f", "{ .param .b32 w; call (w), g, (); ld.param.b32 r, [w]; }"));
    assertThat(result(module)).isEqualTo(2);
  }

  @ParameterizedTest
  @CsvSource({".weak, .weak, 1", ".weak, .visible, 2", ".visible, .weak, 1", "'', .visible, 1"})
  void aCallReachesTheStrongestDefinitionThatItSees(String own, String other, int expected) {
    KernelModule module =
        link(function(own, "f", "mov.b32 r, 1") + CALLER, function(other, "f", "mov.b32 r, 2"));
    assertThat(result(module)).isEqualTo(expected);
  }

  @Test
  void aTemplateKernelInTwoInputsIsOneKernel() {
    assertThat(link(".weak .entry k() {}", ".weak .entry k() {}").kernelNames())
        .containsExactly("k");
  }

  @Test
  void theLargestCommonVariableIsTheOne() {
    KernelModule module = link(".common .global .u32 x[2];", ".common .global .u32 x[5];");
    assertThat(module.symbol("x").length()).isEqualTo(20);
  }

  @Test
  void constantsOfAllInputsShareOneBank() {
    KernelModule module =
        link(
            ".const .u32 own = 1; .extern .const .u32 c;"
                + function("", "f", "ld.const.b32 r, [c]")
                + CALLER,
            ".visible .const .u32 c = 7;");
    assertThat(result(module)).isEqualTo(7);
    module.symbol("c").asInts().fill(9);
    assertThat(result(module)).isEqualTo(9);
  }

  @Test
  void aSharedVariableIsOneForAllInputs() {
    String setsAndCalls =
        "st.shared.b32 [s], 8; { .param .b32 w; call (w), g, (); ld.param.b32 r, [w]; }";
    KernelModule module =
        link(
            ".visible .shared .u32 s; .extern .func (.param .b32 v) g();"
                + function("", "f", setsAndCalls)
                + CALLER,
            ".extern .shared .u32 s;" + function(".visible", "g", "ld.shared.b32 r, [s]"));
    assertThat(result(module)).isEqualTo(8);
  }

  @Test
  void aPointerThatOneInputStoresIsCalledInAnother() {
    String call =
        "{ .reg .b64 p; .param .b32 w; ld.global.u64 p, [pointer];"
            + " t: .callprototype (.param .b32 _) _ (); call (w), p, (), t; ld.param.b32 r, [w]; }";
    KernelModule module =
        link(
            ".extern .global .u64 pointer;" + function("", "f", call) + CALLER,
            function("", "f", "mov.b32 r, 5") + ".visible .global .u64 pointer = f;");
    assertThat(result(module)).isEqualTo(5);
  }

  @Test
  void anAliasIsSeenByOtherInputs() {
    String aliased =
        function("", "g", "mov.b32 r, 3") + ".visible .func (.param .b32 v) f(); .alias f, g;";
    assertThat(result(link(EXTERN_F + CALLER, aliased))).isEqualTo(3);
  }

  @Test
  void theTextOfALinkedModuleLoadsAsAnEqualOne() {
    String text = link(EXTERN_F + CALLER, function(".visible", "f", "mov.b32 r, 4")).ptx();
    assertThat(result(gpu.loadPtx(text))).isEqualTo(4);
  }

  @Test
  void aFaultNamesTheLineAndTheSourceOfItsOwnInput() {
    KernelModule module =
        link(
            ".file 1 \"a.cu\"\n" + EXTERN_F + CALLER,
            ".file 1 \"b.cu\"\n" + function(".visible", "f", ".loc 1 33 1\ntrap"));
    assertThatThrownBy(() -> result(module)).hasMessageContaining("b.cu:33");
    KernelModule bare = link(EXTERN_F + CALLER, "\n" + function(".visible", "f", "trap"));
    assertThatThrownBy(() -> result(bare)).hasMessageContaining("input2.ptx:5");
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      textBlock =
          """
          .visible .global .u32 x; => .visible .global .u32 x; => input2.ptx:4: x is already defined at input1.ptx:4
          .extern .func f(); .entry k() { call f; } => .func f() {} => input1.ptx:4: k uses f, which no input defines
          .extern .global .u32 x; .entry k() { st.u32 [x], 1; } => .global .u32 x; => input1.ptx:4: k uses x, which no
          .extern .func f(); .global .u64 p = f; => ; => input1.ptx:4: p uses f, which no input defines
          .extern .const .u32 x; => .visible .global .u32 x; => input1.ptx:4: x is a .const variable of 4 bytes here
          .extern .global .u64 x; => .visible .global .u32 x; => and a .global variable of 4 bytes at input2.ptx:4
          .extern .func x(); => .visible .global .u32 x; => x is a device function here
          """)
  void inputsThatDoNotLinkAreRefusedAndHoldNoMemory(String first, String second, String message) {
    long free = gpu.availableBytes();
    assertThatThrownBy(() -> link(first, second))
        .isInstanceOf(InvalidInputException.class)
        .hasMessageContaining(message);
    assertThat(gpu.availableBytes()).isEqualTo(free);
  }

  @Test
  void aNameThatNoKernelCanReachNeedsNoDefinition() {
    assertThat(
            link(".extern .func f(); .visible .func g() { call f; }", ".entry k() {}")
                .kernelNames())
        .containsExactly("k");
  }

  @Test
  void unloadingFreesTheVariablesAndEndsTheirUse() {
    long free = gpu.availableBytes();
    KernelModule module = gpu.loadPtx(HEADER + ".global .u32 x[99]; .const .u32 c; .entry k() {}");
    Launch launch = module.kernel("k").grid(1).block(1);
    List<DeviceBytes> variables = List.of(module.symbol("x"), module.symbol("c"));
    launch.launch();
    module.unload();
    module.unload();
    assertThat(gpu.availableBytes()).isEqualTo(free);
    assertThatThrownBy(launch::launch).hasMessage("kernel.ptx has been unloaded; load it again");
    for (DeviceBytes variable : variables) {
      assertThatThrownBy(variable::toArray).hasMessageEndingWith("has been freed");
    }
  }

  @Test
  void cudaFilesAreCompiledToBeLinked(@TempDir Path folder) throws IOException {
    assumeTrue(CudaCompiler.find(Dialect.NVCC).isPresent());
    Path caller =
        Files.writeString(
            folder.resolve("k.cu"),
            "extern \"C\" __device__ int f(); __global__ void k(int* out) { *out = N * f(); }");
    Path callee =
        Files.writeString(
            folder.resolve("f.ptx"), HEADER + function(".visible", "f", "mov.b32 r, 6"));
    KernelModule module = gpu.link(List.of(caller, callee), "-DN=7");
    assertThat(result(module)).isEqualTo(42);
    assertThat(module.kernel("k").hasEstimatedRegisters()).isTrue();
  }
}
