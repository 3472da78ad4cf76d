// A program on the driver API that needs no toolkit. Each argument is one thing to do.
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int cuInit(unsigned), cuDeviceGetCount(int *), cuDevicePrimaryCtxRetain(void **, int);
int cuCtxSetCurrent(void *), cuCtxSynchronize(void), cuStreamCreate(void **, unsigned);
int cuStreamSynchronize(void *), cuModuleLoad(void **, const char *);
int cuModuleGetFunction(void **, void *, const char *);
int cuModuleGetGlobal_v2(uint64_t *, size_t *, void *, const char *);
int cuMemAlloc_v2(uint64_t *, size_t), cuMemFree_v2(uint64_t);
int cuMemcpyHtoD_v2(uint64_t, const void *, size_t), cuMemcpyDtoH_v2(void *, uint64_t, size_t);
int cuLaunchKernel(void *, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned,
                   void *, void **, void **);

enum { COUNT = 64, BYTES = COUNT * sizeof(int) };

static void *module;

static void check(int result) {
  if (result != 0) {
    fprintf(stderr, "CUDA error %d\n", result);
    exit(9);
  }
}

static uint64_t copy_of(const void *bytes, size_t size) {
  uint64_t address;
  check(cuMemAlloc_v2(&address, size));
  check(cuMemcpyHtoD_v2(address, bytes, size));
  return address;
}

static uint64_t set(const char *name, const void *bytes, size_t size) {
  uint64_t address;
  check(cuModuleGetGlobal_v2(&address, NULL, module, name));
  check(cuMemcpyHtoD_v2(address, bytes, size));
  return address;
}

static void launch(const char *name, void *stream, void **arguments) {
  void *kernel;
  check(cuModuleGetFunction(&kernel, module, name));
  check(cuLaunchKernel(kernel, 2, 1, 1, COUNT / 2, 1, 1, 0, stream, arguments, NULL));
}

// Adds to x what lies behind pointers of every kind, and a number that looks like one.
static void gather(uint64_t x) {
  int numbers[] = {1, 20, 300}, variable = 4000, constant = 50000;
  check(cuMemFree_v2(copy_of(numbers, sizeof numbers)));
  copy_of(numbers, sizeof numbers);
  uint64_t table[] = {copy_of(numbers, sizeof numbers) + 4, set("variable", &variable, 4),
                      set("constant", &constant, 4), x + 8};
  struct { uint64_t table; float unused; uint64_t middle; } both = {
      copy_of(table, sizeof table), 0.1f, copy_of(numbers, sizeof numbers) + 8};
  float real = 0.1f;
  launch("gather", NULL, (void *[]){&x, &both, &real});
}

int main(int argc, char **argv) {
  void *context;
  int values[COUNT];
  for (int i = 0; i < COUNT; i++) values[i] = i;
  check(cuInit(0));
  check(cuDevicePrimaryCtxRetain(&context, 0));
  check(cuCtxSetCurrent(context));
  check(cuModuleLoad(&module, KERNELS));
  uint64_t x = copy_of(values, BYTES);
  for (int i = 1; i < argc; i++) {
    const char *word = argv[i];
    if (!strcmp(word, "gather")) {
      gather(x);
    } else if (!strcmp(word, "unwritten")) {
      uint64_t fresh;
      check(cuMemAlloc_v2(&fresh, BYTES));
      launch("increment", NULL, (void *[]){&fresh});
    } else if (!strcmp(word, "null")) {
      launch("increment", NULL, (void *[]){&(uint64_t){0}});
    } else if (!strcmp(word, "streams")) {
      void *first, *second;
      uint64_t y = copy_of(values, BYTES);
      check(cuStreamCreate(&first, 1));
      check(cuStreamCreate(&second, 1));
      launch("loop", first, (void *[]){&x});
      launch("increment", second, (void *[]){&y});
      check(cuStreamSynchronize(second));
    } else if (!strcmp(word, "sum")) {
      int sum = 0, gpus;
      check(cuMemcpyDtoH_v2(values, x, BYTES));
      for (int j = 0; j < COUNT; j++) sum += values[j];
      check(cuDeviceGetCount(&gpus));
      printf("%d on %d\n", sum, gpus);
    } else if (!strcmp(word, "echo")) {
      for (int c; (c = getchar()) != EOF;) putchar(c);
    } else if (!strncmp(word, "save=", 5)) {
      check(cuMemcpyDtoH_v2(values, x, BYTES));
      FILE *file = fopen(word + 5, "w");
      fwrite(values, 1, BYTES, file);
      fclose(file);
    } else if (!strcmp(word, "kill")) {
      raise(SIGKILL);
    } else if (!strncmp(word, "exit=", 5)) {
      return atoi(word + 5);
    } else if (!strchr(word, '.')) {
      launch(word, NULL, (void *[]){&x});
    }
    check(cuCtxSynchronize());
  }
}
