package org.simt.source.cuda;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.simt.DeviceFloats;
import org.simt.DeviceInts;
import org.simt.Gpu;
import org.simt.Kernel;
import org.simt.config.GpuConfig;
import org.simt.diagnostic.InvalidInputException;
import org.simt.diagnostic.KernelFaultException;

class CudaCompilerTest {
  private static final String SOURCE =
      """
      \uFEFF#include <cuda_runtime.h>
      #include "beside.h"
      #include <elsewhere.h>
      __global__ void sum(int* out) { // somme d'un warp entier, à la manière d'un papillon
        int x = threadIdx.x * SCALE + BESIDE + ELSEWHERE;
        for (int step = 16; step > 0; step /= 2) x += __shfl_xor_sync(~0u, x, step);
        atomicAdd(&out[threadIdx.x / 16], x);
      }
      """
          .replace("\n", "\r\n");

  private static final String EIGHTY_VALUES =
      """
      extern "C" __global__ void %s many(float* p, int n) {
        float v[80];
        _Pragma("unroll") for (int j = 0; j < 80; j++) v[j] = p[threadIdx.x + 256 * j];
        for (int i = 0; i < n; i++)
          _Pragma("unroll") for (int j = 0; j < 80; j++) v[j] = v[j] * v[(j + 1) %% 80] + 1;
        _Pragma("unroll") for (int j = 0; j < 80; j++) p[threadIdx.x + 256 * j] = v[j];
      }
      """;

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({
    "NVCC, 75, , 750",
    "NVCC, 86, , 860",
    "NVCC, 90, , 900",
    "NVCC, 81, , 800",
    "NVCC, 75, -arch=native, 750",
    "NVCC, 90, --gpu-architecture sm_80, 800",
    "NVCC, 86, -arch=all-major, 860",
    "NVCC, 86, '-gencode arch=compute_80,code=sm_80 -gencode arch=compute_90,code=sm_90', 800",
    "CLANG, 86, '-gencode arch=compute_80,code=sm_80 -gencode arch=compute_75,code=sm_75', 800",
    "CLANG, 70, '-gencode arch=compute_75,code=sm_75 -gencode arch=compute_80,code=sm_80', 750",
    "CLANG, 75, '--expt-relaxed-constexpr --extended-lambda -Xcompiler -Wall,-Wextra', 750",
    "CLANG, 70, , 700",
    "CLANG, 75, , 750",
    "CLANG, 86, , 860",
    "CLANG, 81, , 800",
    "CLANG, 90, -arch=compute_80, 800",
    "CLANG, 90, --gpu-architecture=sm_75, 750",
    "CLANG, 90, '-gencode arch=compute_75,code=sm_75', 750"
  })
  void aSourceIsBuiltForTheGpuUnlessAFlagNamesATarget(
      Dialect dialect, int capability, String flags, int macro) throws IOException {
    String source = "__global__ void k(int* out) { *out = __CUDA_ARCH__; }";
    String ptx = compile(dialect, source, flags, capability);

    try (Gpu gpu = Gpu.create(GpuConfig.tiny())) {
      DeviceInts out = gpu.ints(1);
      gpu.loadPtx(ptx).kernel("k").grid(1).block(1).launch(out);
      assertThat(out.toArray()).containsExactly(macro);
    }
  }

  @ParameterizedTest
  @EnumSource
  void aGpuThatTheCompilerMayNotKnowStillGetsCode(Dialect dialect) throws IOException {
    assertThat(compile(dialect, "__global__ void k() {}", null, 70))
        .containsPattern("target sm_7[05]");
    assertThat(compile(dialect, "__global__ void k() {}", null, 90))
        .containsPattern("target sm_[89]");
  }

  @Test
  void aV100RunsAFastTanhfButNotTheInstructionItself() throws IOException {
    String source =
        """
        __global__ void library(float* v) { v[threadIdx.x] = tanhf(v[threadIdx.x]); }
        __global__ void own(float* v) { asm("tanh.approx.f32 %0, %0;" : "+f"(*v)); }
        """;
    float[] x = {0, 1e-30f, -1e-4f, 0.0078f, 0.0079f, -0.02f, 0.5f, -3, 50, -1e30f};
    String ptx = compile(Dialect.NVCC, source, "--use_fast_math", 70);
    try (Gpu gpu = Gpu.create(GpuConfig.v100())) {
      DeviceFloats values = gpu.copyOf(x);
      gpu.loadPtx(ptx).kernel("library").grid(1).block(x.length).launch(values);
      for (int i = 0; i < x.length; i++) {
        double exact = Math.tanh(x[i]);
        assertThat((double) values.toArray()[i])
            .isCloseTo(exact, within(Math.abs(exact) * 0x1p-11));
      }
      assertThatThrownBy(() -> gpu.loadPtx(ptx).kernel("own").listing())
          .hasMessageContainingAll("tanh.approx.f32", "7.5");
    }
  }

  @Test
  void separateCompilationLeavesAKernelItsCountOfRegisters() throws IOException {
    String source = "extern __device__ int absent(); __global__ void k(int* p) { *p = absent(); }";
    assertThat(AssemblerReport.in(compile(Dialect.NVCC, source, "-dc", 90), 90).kernels())
        .hasSize(1);
  }

  @ParameterizedTest
  @EnumSource
  void withoutFmadAProductIsRounded(Dialect dialect) throws IOException {
    String source = "__global__ void k(float* v) { v[0] = v[0] * v[1] - v[2]; }";
    try (Gpu gpu = Gpu.create(GpuConfig.tiny())) {
      for (boolean fmad : new boolean[] {true, false}) {
        DeviceFloats values = gpu.copyOf(new float[] {0.1f, 10, 1});
        String ptx = compile(dialect, source, "--fmad=" + fmad, 90);
        gpu.loadPtx(ptx).kernel("k").grid(1).block(1).launch(values);
        assertThat(values.toArray()[0]).isEqualTo(fmad ? Math.fma(0.1f, 10, -1) : 0);
      }
    }
  }

  @ParameterizedTest
  @CsvSource({
    "NVCC, -maxrregcount=32",
    "NVCC, --maxrregcount 32",
    "NVCC, -Xptxas -maxrregcount=32",
    "CLANG, -maxrregcount=32"
  })
  void maxrregcountSpillsAKernelThatHasNoBoundsOfItsOwn(Dialect dialect, String flags)
      throws IOException {
    try (Gpu gpu = Gpu.create(GpuConfig.tiny())) {
      Kernel capped =
          gpu.loadPtx(compile(dialect, EIGHTY_VALUES.formatted(""), flags, 90)).kernel("many");
      String bounded =
          compile(dialect, EIGHTY_VALUES.formatted("__launch_bounds__(256)"), flags, 90);

      assertThat(capped.registers()).isEqualTo(32);
      assertThat(capped.listing()).contains("STL");
      assertThat(gpu.loadPtx(bounded).kernel("many").registers()).isGreaterThan(80);
    }
  }

  @Test
  void aSourceHasTheRegistersThatPtxasCounts() throws Exception {
    installed(Dialect.NVCC);
    Path source = Files.writeString(folder.resolve("k.cu"), EIGHTY_VALUES.formatted(""));
    Process nvcc =
        new ProcessBuilder("nvcc", "-arch=sm_86", "-cubin", "-Xptxas=-v", "k.cu")
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .start();
    String said = new String(nvcc.getInputStream().readAllBytes(), UTF_8);

    try (Gpu gpu = Gpu.create(GpuConfig.rtx3090())) {
      Kernel many = gpu.load(source).kernel("many");
      assertThat(many.hasEstimatedRegisters()).isFalse();
      assertThat(said).contains("Used " + many.registers() + " registers");
    }
  }

  @Test
  void ptxGetsTheCountsThatItsSourceWouldHave() throws IOException {
    String counted = compile(Dialect.NVCC, EIGHTY_VALUES.formatted(""), "-maxrregcount=40", 90);
    String capped = counted.substring(0, counted.lastIndexOf("// many uses"));

    assertThat(AssemblerReport.in(CudaCompiler.withRegisterCounts(capped, 90), 90))
        .isEqualTo(AssemblerReport.in(counted, 90));
    assertThat(CudaCompiler.withRegisterCounts(counted, 90)).isEqualTo(counted);
  }

  @Test
  void aKernelRunsThoughPtxasCannotLinkItsNeighbour() throws IOException {
    String source =
        "extern __device__ int absent(); __global__ void good() {} __global__ void bad(int* p) { *p = absent(); }";
    try (Gpu gpu = Gpu.create(GpuConfig.tiny())) {
      Kernel good = gpu.loadPtx(compile(Dialect.CLANG, source, null, 90)).kernel("good");
      assertThat(good.hasEstimatedRegisters()).isTrue();
      assertThat(good.grid(1).block(1).launch().isPartial()).isFalse();
    }
  }

  private String compile(Dialect dialect, String source, String flags, int capability)
      throws IOException {
    Path file = Files.writeString(folder.resolve("k.cu"), source);
    List<String> words = flags == null ? List.of() : List.of(flags.split(" "));
    return installed(dialect).compile(file, words, capability);
  }

  @ParameterizedTest
  @EnumSource
  void aSourceInAnAwkwardFolderCompilesWithItsFlagsAndKeepsItsLines(Dialect dialect)
      throws IOException {
    String accent = System.getProperty("native.encoding").equals("UTF-8") ? "é" : "";
    Path home = Files.createDirectory(folder.resolve("it's $HOME, `exit 1` " + accent));
    Path headers = Files.createDirectory(folder.resolve("other headers"));
    Files.writeString(home.resolve("beside.h"), "#define BESIDE 100\n");
    Files.writeString(headers.resolve("elsewhere.h"), "#define ELSEWHERE 1000\n");
    Path source = Files.writeString(home.resolve("my kernel.cu"), SOURCE);

    String ptx = installed(dialect).compile(source, List.of("-DSCALE=2", "-I" + headers), 90);

    try (Gpu gpu = Gpu.create(GpuConfig.tiny())) {
      Kernel sum = gpu.loadPtx(ptx).kernel("sum");
      DeviceInts out = gpu.ints(2);
      sum.grid(1).block(32).launch(out);
      assertThat(out.toArray()).containsOnly(16 * (2 * 496 + 32 * 1100));
      assertThatThrownBy(() -> sum.grid(1).block(32).launch(gpu.ints(1)))
          .isInstanceOf(KernelFaultException.class)
          .hasMessageContaining(source + ":7");
    }
  }

  @ParameterizedTest
  @EnumSource
  void everyErrorOfTheCompilerReachesTheUser(Dialect dialect) throws IOException {
    CudaCompiler compiler = installed(dialect);
    Path source =
        Files.writeString(folder.resolve("k.cu"), "__global__ void k() {\nfirst();\nsecond();\n}");
    assertThatThrownBy(() -> compiler.compile(source, List.of("-G"), 90))
        .isInstanceOf(InvalidInputException.class)
        .hasMessageContainingAll("first", "second")
        .hasMessageFindingMatch("k\\.cu[:(]3");
  }

  @Test
  void withNoCompilerTheMessageSaysWhatToInstall() throws IOException {
    Path source = Files.writeString(folder.resolve("k.cu"), "");
    assertThatThrownBy(() -> CudaCompiler.toPtx(source, List.of(), 90, folder.toString()))
        .isInstanceOf(InvalidInputException.class)
        .hasMessageContainingAll("k.cu", "install the CUDA Toolkit", "clang");
  }

  @Test
  void aFlagThatAShellWouldExpandIsRefused() throws IOException {
    CudaCompiler nvcc = installed(Dialect.NVCC);
    Path source = Files.writeString(folder.resolve("k.cu"), "");
    assertThatThrownBy(() -> nvcc.compile(source, List.of("-I$HOME"), 90))
        .hasMessageContaining("-I$HOME has a $");
  }

  @ParameterizedTest
  @ValueSource(strings = {"-dlcm=cg", "-v,--def-load-cache,cg", "--fmad=false", "-O0"})
  void aPtxasOptionThatWouldChangeTheCodeIsRefusedRatherThanIgnored(String option) {
    assertThatThrownBy(() -> NvccFlags.of(List.of("-Xptxas", option)).forAssembler())
        .hasMessageContaining("does not model the ptxas option");
    assertThat(NvccFlags.of(List.of("-Xptxas", "-O3,-dlcm=ca")).forAssembler())
        .containsExactly("-O3", "-dlcm=ca");
  }

  @Test
  void flagsForAPtxFileAreRefusedRatherThanIgnored() {
    try (Gpu gpu = Gpu.create(GpuConfig.tiny())) {
      assertThatThrownBy(() -> gpu.load(Path.of("k.ptx"), "-G"))
          .hasMessageContaining("only a .cu file");
    }
  }

  private static CudaCompiler installed(Dialect dialect) {
    Optional<CudaCompiler> compiler = CudaCompiler.find(dialect);
    assumeTrue(compiler.isPresent(), dialect + " is not installed");
    return compiler.orElseThrow();
  }
}
