/* What `simt bench exec` runs. Each mode prints one number. It needs no CUDA toolkit. */
#include <dlfcn.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

enum { BLOCK_THREADS = 256, ATTACH_GLOBAL = 1, COPY_BYTES = 64 << 20, COPIES = 8 };

static void *driver;
static const char *ptx_file;

/* Every argument of these functions is an integer or a pointer, and so fits a word. */
#define W(value) ((uintptr_t)(value))
#define CALL(name, ...) call(#name, (uintptr_t[11]){__VA_ARGS__})

static void fail(const char *what, const char *name) {
  fprintf(stderr, "%s %s\n", what, name);
  exit(1);
}

static void call(const char *name, const uintptr_t *w) {
  int (*function)(uintptr_t, uintptr_t, uintptr_t, uintptr_t, uintptr_t, uintptr_t, uintptr_t,
                  uintptr_t, uintptr_t, uintptr_t, uintptr_t);
  *(void **)&function = dlsym(driver, name);
  if (!function || function(w[0], w[1], w[2], w[3], w[4], w[5], w[6], w[7], w[8], w[9], w[10])) {
    fail("an error came from", name);
  }
}

static double now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return time.tv_sec + 1e-9 * time.tv_nsec;
}

/* The largest resident size of the simulator, which is this program's parent. */
static double simulator_bytes(void) {
  char line[256];
  snprintf(line, sizeof line, "/proc/%d/status", (int)getppid());
  FILE *status = fopen(line, "r");
  double kib = 0;
  while (!kib) {
    if (!status || !fgets(line, sizeof line, status)) fail("no VmHWM in", "/proc");
    sscanf(line, "VmHWM: %lf", &kib);
  }
  fclose(status);
  return 1024 * kib;
}

static uintptr_t allocate(const char *kind, size_t bytes) {
  uintptr_t address;
  if (!strcmp(kind, "pageable")) address = W(malloc(bytes));
  else if (!strcmp(kind, "pinned")) CALL(cuMemAllocHost_v2, W(&address), bytes);
  else if (!strcmp(kind, "managed")) CALL(cuMemAllocManaged, W(&address), bytes, ATTACH_GLOBAL);
  else CALL(cuMemAlloc_v2, W(&address), bytes);
  return address;
}

/* Launches the kernel on zeros, and checks its last word. */
static void stir(const char *kind, long launches, long blocks, uint32_t rounds) {
  uintptr_t module, kernel;
  CALL(cuModuleLoad, W(&module), W(ptx_file));
  CALL(cuModuleGetFunction, W(&kernel), module, W("stir"));
  size_t bytes = blocks * BLOCK_THREADS * sizeof(uint32_t);
  uintptr_t x = allocate(kind, bytes);
  uint32_t *result = (uint32_t *)allocate("pinned", sizeof *result), expected = 0;
  CALL(cuMemsetD8_v2, x, 0, bytes);
  void *arguments[] = {&x, &rounds};
  for (long i = 0; i < launches; i++) {
    CALL(cuLaunchKernel, kernel, blocks, 1, 1, BLOCK_THREADS, 1, 1, 0, 0, W(arguments), 0);
  }
  CALL(cuMemcpy, W(result), x + bytes - sizeof *result, sizeof *result);
  CALL(cuCtxSynchronize, 0);
  for (long i = 0; i < launches * rounds; i++) expected = 3 * expected + 1;
  if (*result != expected) fail("a wrong result in memory that is", kind);
}

/* The second half is timed, when the JVM has compiled its code. */
static double seconds_each(const char *name, long times, const uintptr_t *words) {
  for (long i = 0; i < times; i++) call(name, words);
  double start = now();
  for (long i = 0; i < times; i++) call(name, words);
  return (now() - start) / times;
}

/* The first copy also has the simulator take the memory from the system. */
static double copy_rate(const char *way, const char *kind) {
  uintptr_t host = allocate(kind, COPY_BYTES), device = allocate("device", COPY_BYTES);
  memset((void *)host, 1, COPY_BYTES);
  uintptr_t upload[11] = {device, host, COPY_BYTES}, download[11] = {host, device, COPY_BYTES};
  double start = now();
  call("cuMemcpyHtoD_v2", upload);
  double seconds = now() - start;
  if (!strcmp(way, "up")) seconds = seconds_each("cuMemcpyHtoD_v2", COPIES, upload);
  if (!strcmp(way, "down")) seconds = seconds_each("cuMemcpyDtoH_v2", COPIES, download);
  return COPY_BYTES / seconds;
}

/* Each allocation has its first MiB written. */
static void allocate_and_free(long times, size_t bytes) {
  for (long i = 0; i < times; i++) {
    uintptr_t address = allocate("device", bytes);
    CALL(cuMemsetD8_v2, address, 1, 1 << 20);
    CALL(cuMemFree_v2, address);
  }
}

int main(int count, char **words) {
  driver = dlopen("libcuda.so.1", RTLD_NOW);
  if (!driver) fail("cannot open", "libcuda.so.1");
  uintptr_t context;
  CALL(cuInit, 0);
  CALL(cuDevicePrimaryCtxRetain, W(&context), 0);
  CALL(cuCtxSetCurrent, context);

  ptx_file = *++words;
  const char *mode = --count > 1 ? words[1] : "";
  double figure;
  if (!strcmp(mode, "calls") && count == 3) {
    figure = seconds_each("cuCtxSynchronize", atol(words[2]), (uintptr_t[11]){0});
  } else if ((!strcmp(mode, "first") || !strcmp(mode, "up") || !strcmp(mode, "down")) && count == 3) {
    figure = copy_rate(mode, words[2]);
  } else if (!strcmp(mode, "stir") && count == 6) {
    stir(words[2], atol(words[3]), atol(words[4]), atoi(words[5]));
    figure = simulator_bytes();
  } else if (!strcmp(mode, "allocate") && count == 4) {
    allocate_and_free(atol(words[2]), atol(words[3]));
    figure = simulator_bytes();
  } else {
    fputs("after the PTX file, give one of: calls N; first KIND; up KIND; down KIND; allocate N BYTES;"
          " stir KIND LAUNCHES BLOCKS ROUNDS\n", stderr);
    return 2;
  }
  printf("%.9g\n", figure);
  return 0;
}
