package org.simt.bench.exec;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.simt.Gpu;
import org.simt.bench.cli.Terminal;
import org.simt.bench.workload.Workload;
import org.simt.bench.workload.WorkloadResult;
import org.simt.config.GpuConfig;

/** What reference/host/arrays and texture-objects cannot show. */
@Timeout(60)
class TextureObjectsTest {
  /** {@code add} finds three handles in memory, and writes the sum of two textures to a surface. */
  private static final String START =
      """
      int cudaMallocArray(), cudaMemcpy2DToArray(), cudaMemcpy2DFromArray(), cudaCreateTextureObject(), cudaCreateSurfaceObject(),
          cudaDestroyTextureObject(), cudaGetTextureObjectTextureDesc(), cuTexObjectGetTextureDesc(), cuTexObjectGetResourceDesc(),
          cudaGetTextureObjectResourceDesc(), cuTexObjectCreate();
      static const char code[] = ".version 8.0\\n.target sm_70\\n.address_size 64\\n.entry add(.param .u64 handles) {"
          ".reg .b32 %r<10>; .reg .b64 %d<4>; ld.param.u64 %d3, [handles]; ld.u64 %d0, [%d3]; ld.u64 %d1, [%d3+8]; ld.u64 %d2, [%d3+16];"
          "mov.u32 %r0, %tid.x; mov.u32 %r1, 1; tex.2d.v4.s32.s32 {%r2, %r3, %r4, %r5}, [%d0, {%r0, %r1}];"
          "tex.1d.v4.s32.s32 {%r6, %r7, %r8, %r9}, [%d1, {%r0}]; add.s32 %r2, %r2, %r6; shl.b32 %r0, %r0, 2;"
          "sust.b.2d.b32.trap [%d2, {%r0, %r1}], {%r2}; }";
      static int ints[] = {32, 0, 0, 0, 0}, plain[18], texels[] = {1, 2, 3, 4}, hundreds[] = {100, 200};
      static long handles[3], in[8], out[8], memory, linear[8] = {2, 0, 32, 0, 0, 8};

      static void make(void) {
        cudaMallocArray(in + 1, ints, 2L, 2L, 0), cudaMallocArray(out + 1, ints, 2L, 2L, 2), cudaMalloc(&memory, 1024L);
        linear[1] = memory + 512;
        cudaMemcpy2DToArray(in[1], 0L, 0L, texels, 8L, 8L, 2L, UP), cudaMemcpy(linear[1], hundreds, 8L, UP);
        cudaCreateTextureObject(handles, in, plain, NULL), cudaDestroyTextureObject(handles[0]);
        cudaCreateSurfaceObject(handles + 2, out);
        cudaCreateTextureObject(handles, in, plain, NULL), cudaCreateTextureObject(handles + 1, linear, plain, NULL);
      }

      static inline void add(void) {
        void *module, *kernel, *table, *arguments[] = {&table};
        cudaMalloc(&table, 24L), cudaMemcpy(table, handles, 24L, UP);
        cuModuleLoadData(&module, code), cuModuleGetFunction(&kernel, module, "add");
        cuLaunchKernel(kernel, 1, 1, 1, 2, 1, 1, 0, NULL, arguments, NULL);
      }
      main:
      make();
      """;

  @TempDir Path folder;

  @Test
  void aQueuedKernelKeepsATextureThatIsDestroyed() throws IOException {
    CProgram.Run run =
        run(
            """
            launch("digit", NULL, words(), 1, 50);
            add();
            cudaDestroyTextureObject(handles[0]), cudaDestroyTextureObject(handles[1]);
            SHOW(cudaMemcpy2DFromArray(texels, 8L, out[1], 0L, 1L, 8L, 1L, DOWN)), SHOW(texels[0]), SHOW(texels[1]);
            """);

    assertThat(run.out()).isEqualTo("0 103 204");
  }

  /** An H100 gives these too, but garbage for the border. */
  @Test
  void eachApiDescribesWhatTheOtherMade() throws IOException {
    CProgram.Run run =
        run(
            """
            long bytes[8] = {2, memory, 8, 0, 1, 64}, resource[18], texture;
            int runtime[18] = {2, 3, 1, 1, 1, 0, 7, 0, 0, 0, 1, 4, [16] = 1}, driver[26], again[18];
            cudaCreateTextureObject(&texture, bytes, runtime, NULL);
            cuTexObjectGetTextureDesc(driver, texture), cuTexObjectGetResourceDesc(resource, texture);
            SHOW(driver[1]), SHOW(driver[4]), SHOW(driver[5]), SHOW(driver[10]), SHOW(resource[2] == (1L << 32 | 1)), SHOW(resource[3]);
            cuTexObjectCreate(&texture, resource, driver, NULL);
            cudaGetTextureObjectTextureDesc(again, texture), cudaGetTextureObjectResourceDesc(resource, texture);
            SHOW(memcmp(again, runtime, sizeof again)), SHOW(memcmp(resource, bytes, sizeof bytes));
            """);

    assertThat(run.out()).isEqualTo("3 34 4 7 1 64 0 0");
  }

  @Test
  void aCompressedFormatIsRefusedByName() throws IOException {
    CProgram.Run run = run("SHOW(cudaMallocArray(in, (int[]){8, 8, 8, 8, 17}, 4L, 4L, 0));");

    assertThat(run.out()).isEqualTo("801");
    assertThat(run.notes()).anyMatch(note -> note.contains("block-compressed"));
  }

  @Test
  void aCapturedLaunchFindsItsHandlesInMemory() throws IOException {
    Path saved = folder.resolve("saved");
    Path program = CProgram.of(folder, START + "add(), cudaDeviceSynchronize();").file();
    Terminal.run("exec", "--gpu", "tiny", "--capture", saved, "--", program).succeeded();

    try (Gpu gpu = Gpu.create(GpuConfig.tiny())) {
      WorkloadResult result = Workload.load(saved).run(gpu);

      assertThat(result.buffer("array0").asInts().toArray()).containsExactly(0, 0, 103, 204);
    }
  }

  @Test
  void aCaptureKeepsAnIntegerBorderAndDropsAFilterOfIntegers() throws IOException {
    Path saved = folder.resolve("saved");
    String main =
        """
        int driver[26] = {3, 3, 3, 1, 1, [10] = -5};
        long resource[18] = {0, in[1]};
        cuTexObjectCreate(handles, resource, driver, NULL), add(), cudaDeviceSynchronize();
        """;
    String start =
        START.replace(
            "s32 {%r2, %r3, %r4, %r5}, [%d0, {%r0, %r1}]",
            "f32 {%r2, %r3, %r4, %r5}, [%d0, {-3.0, 0.0}]");
    Path program = CProgram.of(folder, start + main).file();
    Terminal.run("exec", "--gpu", "tiny", "--capture", saved, "--", program).succeeded();

    try (Gpu gpu = Gpu.create(GpuConfig.tiny())) {
      WorkloadResult result = Workload.load(saved).run(gpu);
      assertThat(result.buffer("array0").asInts().toArray()).containsExactly(0, 0, 95, 195);
    }
  }

  @Test
  void aCaptureRefusesATextureThatNoWorkloadCouldHave() throws IOException {
    String main =
        "linear[5] = 4096, cudaCreateTextureObject(handles + 1, linear, plain, NULL), add(), cudaDeviceSynchronize();";
    Path program = CProgram.of(folder, START + main).file();

    assertThat(
            Terminal.run(
                    "exec", "--gpu", "tiny", "--capture", folder.resolve("saved"), "--", program)
                .err())
        .contains("was not saved", "reaches past the end");
    assertThat(folder.resolve("saved")).doesNotExist();
  }

  private CProgram.Run run(String main) throws IOException {
    return CProgram.of(folder, START + main).run();
  }
}
