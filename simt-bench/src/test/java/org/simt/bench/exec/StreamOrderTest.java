package org.simt.bench.exec;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** When a program's work runs, and what the host sees of it. */
@Timeout(120)
class StreamOrderTest {
  @TempDir Path folder;

  @Test
  void theDefaultStreamOrdersOnlyBlockingStreams() throws IOException {
    CProgram.Run run =
        CProgram.of(
                folder,
                """
                void *a, *b, *loose;
                cudaStreamCreate(&a);
                cudaStreamCreate(&b);
                cudaStreamCreateWithFlags(&loose, 1);
                int *x = words();
                cudaDeviceSynchronize();
                launch("digit", a, x, 1, 1000);
                launch("digit", NULL, x, 2, 500);
                launch("digit", b, x, 3, 0);
                launch("digit", loose, x, 4, 0);
                SHOW(fetch(x));
                """)
            .run();

    assertThat(run.out()).isEqualTo("4123");
  }

  @Test
  void eventsMeasureSimulatedTimeHoweverSlowTheHostIs() throws IOException {
    CProgram.Run run =
        CProgram.of(
                folder,
                """
                void *start, *end;
                float ms;
                int *x = words();
                cudaEventCreate(&start);
                cudaEventCreate(&end);
                cudaDeviceSynchronize();
                cudaEventRecord(start, NULL);
                usleep(100000);
                launch("digit", NULL, x, 1, 1000);
                cudaEventRecord(end, NULL);
                SHOW(cudaStreamQuery(NULL));
                while (cudaStreamQuery(NULL)) {}
                cudaEventElapsedTime(&ms, start, end);
                SHOW(ms * 1e6);
                """)
            .run();

    assertThat(run.out()).startsWith("600 ");
    double launchNanos = 1e9 * run.profiles().get(0).seconds();
    assertThat(Double.parseDouble(run.out().substring(4)))
        .isBetween(launchNanos, launchNanos + 5000);
  }

  @Test
  void aHostThatOnlyPollsMemoryStillSeesKernelsAndHostFunctionsRun() throws IOException {
    CProgram.Run run =
        CProgram.of(
                folder,
                """
                static void raised(void *flag) { *(int *)flag = 7; }
                main:
                volatile int *shared;
                cudaMallocHost(&shared, 16L);
                launch("await", NULL, shared, 0, 0);
                cudaLaunchHostFunc(NULL, raised, shared + 2);
                SHOW(becomes(shared, 1));
                SHOW(shared[2]);
                shared[1] = 1;
                SHOW(becomes(shared + 2, 7));
                """)
            .run();

    assertThat(run.out()).isEqualTo("1 0 1");
  }

  @Test
  void anotherThreadCanReleaseAKernelThatOneWaitsFor() throws IOException {
    CProgram.Run run =
        CProgram.of(
                folder,
                """
                static void *release(void *x) {
                  void *loose;
                  int one = 1;
                  usleep(200000);
                  cudaStreamCreateWithFlags(&loose, 1);
                  cudaMemcpyAsync((int *)x + 1, &one, 4L, UP, loose);
                  return NULL;
                }
                main:
                pthread_t thread;
                int *x = words();
                launch("await", NULL, x, 0, 0);
                pthread_create(&thread, NULL, release, x);
                SHOW(cudaStreamSynchronize(NULL));
                pthread_join(thread, NULL);
                """)
            .run();

    assertThat(run.out()).isEqualTo("0");
  }

  @Test
  void aKernelReachesRegisteredMemoryByTheHostsOwnPointer() throws IOException {
    CProgram.Run run =
        CProgram.of(
                folder,
                """
                int own[3] = {1, 2, 3};
                SHOW(cudaHostRegister(own + 1, 4L, 0));
                launch("digit", NULL, own + 1, 5, 0);
                own[2] = 4;
                SHOW(cudaDeviceSynchronize());
                for (int i = 0; i < 3; i++) SHOW(own[i]);
                """)
            .run();

    assertThat(run.out()).isEqualTo("0 0 1 25 4");
  }

  @Test
  void aPeerCopyFollowsTheWorkOfBothGpus() throws IOException {
    CProgram.Run run =
        CProgram.of(
                folder,
                """
                int *first = words();
                launch("digit", NULL, first, 6, 1000);
                SHOW(cudaSetDevice(2));
                cudaSetDevice(1);
                int *second = words();
                cudaMemcpyPeer(second, 1, first, 0, 4L);
                SHOW(fetch(second));
                """)
            .run(2);

    assertThat(run.out()).isEqualTo("101 6");
  }

  @Test
  void launchesThatNobodyWaitsForAreAllMeasured() throws IOException {
    CProgram.Run run =
        CProgram.of(
                folder,
                "int *x = words(); for (int i = 0; i < 2500; i++) launch(\"digit\", NULL, x, 1, 0);")
            .run();

    assertThat(run.profiles()).hasSize(2500);
  }

  @Test
  void callsThatNeitherQueueNorWaitDoNotHoldUpWorkThatTheHostPollsFor() throws IOException {
    CProgram.Run run =
        CProgram.of(
                folder,
                """
                volatile int *flag;
                cudaMallocHost(&flag, 4L);
                launch("digit", NULL, flag, 7, 0);
                for (int tries = 0; tries < 20000 && !*flag; tries++) cudaGetLastError(), usleep(1000);
                SHOW(*flag);
                """)
            .run();

    assertThat(run.out()).isEqualTo("7");
  }

  @Test
  void whatAKernelHasPrintedAppearsAtTheNextLaunchOrAtExit() throws IOException {
    CProgram.Run run =
        CProgram.of(
                folder,
                """
                void *module, *kernel;
                cudaFree(NULL);
                cuModuleLoadData(&module, ".version 8.0\\n.target sm_70\\n.address_size 64\\n"
                    ".extern .func (.param .b32 r) vprintf(.param .b64 a, .param .b64 b); .global .b8 text[3] = {107, 32};"
                    ".entry k() { .reg .b64 %a; .param .b64 a, b; .param .b32 r; cvta.global.u64 %a, text;"
                    "  st.param.b64 [a], %a; st.param.b64 [b], 0; call (r), vprintf, (a, b); }");
                cuModuleGetFunction(&kernel, module, "k");
                for (int i = 0; i < 2; i++) {
                  cuLaunchKernel(kernel, 1, 1, 1, 1, 1, 1, 0, NULL, NULL, NULL);
                  SHOW(i);
                  while (cudaStreamQuery(NULL)) {}
                }
                """)
            .run();

    assertThat(run.out()).isEqualTo("0 k 1 k");
  }
}
