package org.simt.bench.exec;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.simt.runtime.system.Entry;

/** The rules of graphs that no recording can show: times, several GPUs, and wild arguments. */
@Timeout(120)
class GraphTest {
  private static final String CALLS =
      """
      int cudaStreamBeginCapture(), cudaStreamEndCapture(), cudaStreamWaitEvent(), cudaGraphInstantiate(), cudaGraphLaunch(),
          cudaGraphDestroy(), cudaGraphExecDestroy(), cudaMallocAsync(), cudaFreeAsync(), cudaMemGetInfo(), cudaGraphCreate(),
          cudaGraphAddEmptyNode(), cudaGraphGetNodes(), cudaGraphAddChildGraphNode(), cuGraphAddDependencies(), cuGraphGetEdges(),
          cuStreamWriteValue32(), cudaMemsetAsync(), cuGraphKernelNodeGetParams(), cuGraphKernelNodeSetParams();
      void *stream, *side, *event, *graph, *runnable;
      void begin(void) {
        cudaStreamCreate(&stream);
        cudaEventCreate(&event);
        cudaStreamBeginCapture(stream, 2);
      }
      void follow(void *later, void *earlier) {
        cudaEventRecord(event, earlier);
        cudaStreamWaitEvent(later, event, 0);
      }
      void end(void) {
        if (cudaStreamEndCapture(stream, &graph) || cudaGraphInstantiate(&runnable, graph, 0L)) exit(92);
      }
      main:
      """;

  @TempDir Path folder;

  private CProgram.Run run(int gpus, String main) throws IOException {
    return CProgram.of(folder, CALLS + main).run(gpus);
  }

  private static List<Entry> kernels(CProgram.Run run) {
    return run.ending().timeline().stream()
        .filter(each -> each.kind() == Entry.Kind.KERNEL)
        .toList();
  }

  @Test
  void aLoopRepeatsItsBodyWhileItsConditionHoldsAndLaterWorkFollowsIt() throws IOException {
    CProgram.Run run =
        run(
            1,
            """
            int cudaGraphConditionalHandleCreate(), cudaGraphAddNode(), cudaStreamBeginCaptureToGraph(), cudaMemcpyAsync();
            struct { int type, reserved[3]; void *handle; int kind, size; void **bodies; char rest[256]; } loop = {13, .kind = 1, .size = 1};
            int *x = words(), *stages = words(), counts[] = {1, 1, 0};
            void *node;
            cudaMemcpy(stages, counts, 12L, 4);
            cudaStreamCreate(&stream);
            cudaGraphCreate(&graph, 0);
            cudaGraphConditionalHandleCreate(&loop.handle, graph, 1, 1);
            cudaGraphAddNode(&node, graph, NULL, NULL, 0L, &loop);
            // Each round takes the condition from a queue of three.
            cudaStreamBeginCaptureToGraph(stream, loop.bodies[0], NULL, NULL, 0L, 2);
            launch("digit", stream, x, 1, 10);
            cudaMemcpyAsync(loop.handle, stages, 4L, 4, stream);
            cudaMemcpyAsync(stages, stages + 1, 4L, 4, stream);
            cudaMemcpyAsync(stages + 1, stages + 2, 4L, 4, stream);
            cudaStreamEndCapture(stream, &node);
            cudaGraphInstantiate(&runnable, graph, 0L);
            for (int i = 0; i < 2; i++) {
              cudaGraphLaunch(runnable, stream);
              launch("digit", stream, x, 2, 0);
            }
            cudaGraphDestroy(graph);
            cudaGraphExecDestroy(runnable);
            SHOW(fetch(x));
            """);

    assertThat(run.out()).isEqualTo("111212");
    assertThat(run.profiles()).hasSize(6);
  }

  @Test
  void branchesStartTogetherAndAJoinFollowsBoth() throws IOException {
    CProgram.Run run =
        run(
            1,
            """
            int *x = words();
            cudaStreamCreate(&side);
            begin();
            follow(side, stream);
            launch("digit", side, x, 1, 200);
            launch("digit", stream, x, 2, 100);
            follow(stream, side);
            launch("digit", stream, x, 3, 0);
            end();
            cudaGraphLaunch(runnable, stream);
            SHOW(fetch(x));
            """);

    List<Entry> kernels = kernels(run);
    assertThat(run.out()).isEqualTo("213");
    assertThat(kernels.get(1).start()).isEqualTo(kernels.get(0).start());
    assertThat(kernels.get(2).start()).isEqualTo(kernels.get(1).end());
  }

  @Test
  void launchesOfOneExecutableFollowEachOtherInAnyStreams() throws IOException {
    CProgram.Run run =
        run(
            1,
            """
            int *x = words();
            begin();
            launch("digit", stream, x, 1, 100);
            launch("digit", stream, x, 2, 0);
            end();
            cudaStreamCreate(&side);
            cudaGraphLaunch(runnable, stream);
            cudaGraphLaunch(runnable, side);
            SHOW(fetch(x));
            """);

    assertThat(run.out()).isEqualTo("1212");
  }

  @Test
  void aKernelRunsOnItsOwnGpuWhereverItsGraphIsLaunched() throws IOException {
    CProgram.Run run =
        run(
            2,
            """
            int *x = words();
            begin();
            launch("digit", stream, x, 7, 0);
            end();
            cudaDeviceSynchronize();
            cudaSetDevice(1);
            SHOW(cudaGraphLaunch(runnable, NULL));
            SHOW(fetch(x));
            """);

    assertThat(run.out()).isEqualTo("0 7");
    assertThat(kernels(run)).extracting(Entry::gpu).containsExactly(0);
  }

  @Test
  void aGraphsMemoryLastsUntilItsLastLaunchHasEnded() throws IOException {
    CProgram.Run run =
        run(
            1,
            """
            int *x = words(), *scratch;
            size_t before, after;
            cudaMemGetInfo(&before, NULL);
            begin();
            cudaMallocAsync(&scratch, 1L << 30, stream);
            cuStreamWriteValue32(stream, scratch, 4, 0);
            launch("digit", stream, scratch, 2, 0);
            cudaMemcpyAsync(x, scratch, 4L, ANY, stream);
            cudaFreeAsync(scratch, stream);
            end();
            cudaGraphLaunch(runnable, stream);
            cudaGraphDestroy(graph);
            cudaGraphExecDestroy(runnable);
            SHOW(fetch(x));
            cudaMemGetInfo(&after, NULL);
            SHOW(before - after);
            """);

    assertThat(run.out()).isEqualTo("42 0");
  }

  @Test
  void theSignaturesOfCuda12HaveNoEdgeData() throws IOException {
    CProgram.Run run =
        run(
            1,
            """
            void *a, *b, *from, *to;
            size_t count = 1;
            cudaGraphCreate(&graph, 0);
            cudaGraphAddEmptyNode(&a, graph, NULL, 0L);
            cudaGraphAddEmptyNode(&b, graph, NULL, 0L);
            SHOW(cuGraphAddDependencies(graph, &b, &a, 1L));
            SHOW(cuGraphGetEdges(graph, &from, &to, &count));
            SHOW(from == b && to == a);
            """);

    assertThat(run.out()).isEqualTo("0 0 1");
  }

  @Test
  void wildCountsAndEndlessNestingAreErrors() throws IOException {
    CProgram.Run run =
        run(
            1,
            """
            void *node, *outer;
            size_t count = -1;
            cudaGraphCreate(&graph, 0);
            cudaGraphAddEmptyNode(&node, graph, NULL, 0L);
            SHOW(cudaGraphAddEmptyNode(&outer, graph, &node, 1L << 60));
            SHOW(cudaGraphGetNodes(graph, &node, &count));
            count = 1L << 27;
            SHOW(cudaGraphGetNodes(graph, &node, &count));
            while (!cudaGraphCreate(&outer, 0) && !cudaGraphAddChildGraphNode(&node, outer, NULL, 0L, graph)) graph = outer;
            SHOW(cudaGetLastError());
            """);

    assertThat(run.out()).isEqualTo("1 1 1 801");
  }

  @Test
  void launchesOfAGraphThatFillsTheQueueDoNotPileUp() throws IOException {
    CProgram.Run run =
        run(
            1,
            """
            int *x = words(), *count;
            cudaMallocHost(&count, 4L);
            begin();
            launch("digit", stream, count, 1, 0);
            for (int i = 0; i < 1500; i++) cudaMemsetAsync(x, 0, 4L, stream);
            end();
            for (int i = 0; i < 5; i++) cudaGraphLaunch(runnable, stream);
            SHOW(*count >= 1111);
            """);

    assertThat(run.out()).isEqualTo("1");
  }

  @Test
  void aNodeShowsItsArgumentsInOnePlaceHoweverOftenTheyChange() throws IOException {
    CProgram.Run run =
        run(
            1,
            """
            void *node;
            long count = 1;
            struct { void *function; int sizes[7]; int **arguments; void *extra; } first, later;
            int *x = words(), values[] = {4, 0};
            begin();
            launch("digit", stream, x, 3, 0);
            end();
            cudaGraphGetNodes(graph, &node, &count);
            cuGraphKernelNodeGetParams(node, &first);
            SHOW(*first.arguments[1]);
            later = first;
            later.arguments = (int *[]){(int *)&x, values, values + 1};
            cuGraphKernelNodeSetParams(node, &later);
            cuGraphKernelNodeGetParams(node, &later);
            SHOW(*later.arguments[1]);
            SHOW(later.arguments == first.arguments);
            """);

    assertThat(run.out()).isEqualTo("3 4 1");
  }
}
