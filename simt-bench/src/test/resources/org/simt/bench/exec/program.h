// What the tests' programs start with. They need no toolkit, so CUDA's functions are declared without their parameters.
#define _GNU_SOURCE
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

int cudaMalloc(), cudaMallocHost(), cudaMallocManaged(), cudaHostRegister(), cudaFree(), cudaMemcpy(), cudaMemcpyAsync(), cudaMemcpy2D(), cudaMemset(),
    cudaDeviceSynchronize(), cudaSetDevice(), cudaMemcpyPeer(), cudaGetLastError(), cudaStreamCreate(), cudaStreamCreateWithFlags(),
    cudaStreamSynchronize(), cudaStreamQuery(), cudaLaunchHostFunc(), cudaEventCreate(), cudaEventRecord(), cudaEventSynchronize(),
    cudaEventElapsedTime(), cudaGLSetGLDevice(), cuModuleLoadData(), cuModuleGetFunction(), cuLaunchKernel(), cuGetExportTable(),
    cuStreamWaitValue32();

enum { UP = 1, DOWN = 2, ANY = 4 };

#define SHOW(value) printf("%ld ", (long)(value))

// `digit` appends a decimal digit to a word, after a delay. `await` sets one word and spins until the next is set.
static const char ptx[] =
    ".version 8.0\n.target sm_70\n.address_size 64\n"
    ".entry digit(.param .u64 word, .param .u32 value, .param .u32 delay) {\n"
    "  .reg .b32 %r<3>; .reg .b64 %a; .reg .pred %p;\n"
    "  ld.param.u64 %a, [word]; ld.param.u32 %r0, [value]; ld.param.u32 %r1, [delay];\n"
    "  AGAIN: nanosleep.u32 100; sub.s32 %r1, %r1, 1; setp.gt.s32 %p, %r1, 0; @%p bra AGAIN;\n"
    "  ld.volatile.u32 %r2, [%a]; mad.lo.s32 %r2, %r2, 10, %r0; st.u32 [%a], %r2;\n"
    "}\n"
    ".entry await(.param .u64 words, .param .u32 a, .param .u32 b) {\n"
    "  .reg .b32 %r; .reg .b64 %a; .reg .pred %p;\n"
    "  ld.param.u64 %a, [words]; st.volatile.u32 [%a], 1;\n"
    "  AGAIN: ld.volatile.u32 %r, [%a+4]; setp.eq.s32 %p, %r, 0; @%p bra AGAIN;\n"
    "}\n";

static inline int launch(const char *name, void *stream, volatile void *word, int value, int delay) {
  static void *module;
  void *kernel, *arguments[] = {&word, &value, &delay};
  if (!module && (cudaFree(NULL) || cuModuleLoadData(&module, ptx))) exit(90);
  return cuModuleGetFunction(&kernel, module, name) ?: cuLaunchKernel(kernel, 1, 1, 1, 1, 1, 1, 0, stream, arguments, NULL);
}

static inline int *words(void) {
  int *start;
  if (cudaMalloc(&start, 16L) || cudaMemset(start, 0, 16L)) exit(91);
  return start;
}

static inline int fetch(const int *word) {
  int value = -1;
  cudaMemcpy(&value, word, 4L, DOWN);
  return value;
}

// Waits for a word with no call of CUDA, for 20 s at most.
static inline int becomes(volatile int *word, int value) {
  for (int tries = 0; tries < 20000 && *word != value; tries++) usleep(1000);
  return *word == value;
}
