package org.simt.source.cuda;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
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

  @TempDir Path folder;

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

    String ptx = installed(dialect).compile(source, List.of("-DSCALE=2", "-I" + headers));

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
    assertThatThrownBy(() -> compiler.compile(source, List.of("-G")))
        .isInstanceOf(InvalidInputException.class)
        .hasMessageContainingAll("first", "second")
        .hasMessageFindingMatch("k\\.cu[:(]3");
  }

  @Test
  void withNoCompilerTheMessageSaysWhatToInstall() throws IOException {
    Path source = Files.writeString(folder.resolve("k.cu"), "");
    assertThatThrownBy(() -> CudaCompiler.toPtx(source, List.of(), folder.toString()))
        .isInstanceOf(InvalidInputException.class)
        .hasMessageContainingAll("k.cu", "install the CUDA Toolkit", "clang");
  }

  @Test
  void aFlagThatAShellWouldExpandIsRefused() throws IOException {
    CudaCompiler nvcc = installed(Dialect.NVCC);
    Path source = Files.writeString(folder.resolve("k.cu"), "");
    assertThatThrownBy(() -> nvcc.compile(source, List.of("-I$HOME")))
        .hasMessageContaining("-I$HOME has a $");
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
