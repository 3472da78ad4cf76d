package org.simt.bench.exec;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a program does wrong gives it an error, and neither a crash nor a hang. */
@Timeout(120)
class MistakesTest {
  @TempDir Path folder;

  @Test
  void wildPointersAreInvalidValues() throws IOException {
    CProgram.Run run =
        CProgram.of(
                folder,
                """
                int *x = words();
                void *wild[] = {NULL, (void *)8, (void *)-8L, (void *)(1L << 62), x + 4};
                for (int i = 0; i < 5; i++) {
                  SHOW(cudaMalloc(wild[i], 4L));
                  SHOW(cudaMemcpy(x, wild[i], 4L, UP));
                  SHOW(cudaMemcpy(wild[i], x, 4L, DOWN));
                  SHOW(cudaMemset(wild[i], 0, 4L));
                  SHOW(cudaHostRegister(wild[i], 4L, 0));
                  SHOW(cudaLaunchHostFunc(NULL, wild[i], NULL));
                }
                SHOW(cudaMemcpy(main, x, 4L, DOWN));
                SHOW(cudaMemcpy(ptx, x, 4L, DOWN));
                SHOW(cudaDeviceSynchronize());
                """)
            .run();

    assertThat(run.out()).isEqualTo("1 ".repeat(32) + "0");
    assertThat(run.ending().status()).isZero();
  }

  @Test
  void wildSizesAndHandlesAreRefused() throws IOException {
    CProgram.Run run =
        CProgram.of(
                folder,
                """
                int *x = words(), host[4];
                void *p;
                long sizes[] = {-1L, 1L << 63, 1L << 62, 1L << 45};
                for (int i = 0; i < 4; i++) {
                  SHOW(cudaMalloc(&p, sizes[i]));
                  SHOW(cudaMallocHost(&p, sizes[i]));
                  SHOW(cudaMallocManaged(&p, sizes[i], 1));
                  SHOW(cudaMemcpy(host, host + 1, sizes[i], ANY));
                  SHOW(cudaMemset(x, 0, sizes[i]));
                  SHOW(cudaMemcpy2D(x, 4L, host, 4L, 4L, sizes[i], UP));
                  SHOW(cudaHostRegister(host, sizes[i], 0));
                  SHOW(cudaStreamSynchronize(sizes[i]));
                }
                """)
            .run();

    assertThat(run.out()).isEqualTo("2 2 2 1 1 1 1 400 ".repeat(4).strip());
  }

  @Test
  void aChildForkedAfterACallGetsErrorsAndTheParentGoesOn() throws IOException {
    CProgram.Run run =
        CProgram.of(
                folder,
                """
                int status, *x;
                if (fork() == 0) exit(cudaMalloc(&x, 4L));
                wait(&status);
                SHOW(WEXITSTATUS(status));
                x = words();
                fflush(stdout);
                if (fork() == 0) exit(cudaMemset(x, 1, 4L));
                wait(&status);
                SHOW(WEXITSTATUS(status));
                SHOW(fetch(x));
                """)
            .run();

    assertThat(run.out()).isEqualTo("0 3 0");
    assertThat(run.notes()).singleElement().asString().contains("forked");
  }

  @Test
  void aFunctionThatIsNotThereIsNamedOnce() throws IOException {
    CProgram.Run run =
        CProgram.of(
                folder,
                "SHOW(cudaGLSetGLDevice(0)); cudaGLSetGLDevice(0); SHOW(cudaGetLastError());")
            .run();

    assertThat(run.out()).isEqualTo("801 801");
    assertThat(run.notes()).singleElement().asString().contains("cudaGLSetGLDevice");
  }

  @Test
  void aStaticRuntimeIsToldHowToRebuild() throws IOException {
    CProgram.Run run = CProgram.of(folder, "cuGetExportTable(); SHOW(cuGetExportTable());").run();

    assertThat(run.out()).isEqualTo("801");
    assertThat(run.ending().problems()).singleElement().asString().contains("-cudart shared");
  }

  @Test
  void aFaultDropsWhatIsQueuedAndSticks() throws IOException {
    CProgram.Run run =
        CProgram.of(
                folder,
                """
                int *x = words();
                SHOW(launch("digit", NULL, NULL, 1, 0));
                SHOW(launch("digit", NULL, x, 1, 0));
                SHOW(fetch(x));
                SHOW(cudaFree(x));
                """)
            .run();

    assertThat(run.out()).isEqualTo("0 0 -1 700");
    assertThat(run.profiles()).hasSize(1);
    assertThat(run.notes()).singleElement().asString().contains("null pointer");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "launch(\"await\", NULL, words(), 0, 0); | deadlock",
        "int *p; cudaMallocHost(&p, 8L); launch(\"await\", NULL, p, 0, 0); | deadlock",
        "cuStreamWaitValue32(NULL, words(), 1, 0); | waits for a value"
      })
  void aWaitThatNothingCanEndTimesOut(String work, String message) throws IOException {
    CProgram.Run run = CProgram.of(folder, work + " SHOW(cudaDeviceSynchronize());").run();

    assertThat(run.out()).isEqualTo("702");
    assertThat(run.notes()).singleElement().asString().contains(message);
  }

  @Test
  void unmappingWhatAKernelPollsIsAFault() throws IOException {
    CProgram.Run run =
        CProgram.of(
                folder,
                """
                #include <sys/mman.h>
                main:
                int *page = mmap(NULL, 4096, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
                cudaHostRegister(page, 4096L, 0);
                launch("await", NULL, page, 0, 0);
                SHOW(becomes(page, 1));
                munmap(page, 4096);
                SHOW(cudaDeviceSynchronize());
                """)
            .run();

    assertThat(run.out()).isEqualTo("1 700");
    assertThat(run.notes()).singleElement().asString().contains("has been freed");
  }
}
