// Checks the calls on modules, libraries and symbols, on two GPUs. It prints each check that fails.
// It needs no toolkit: every argument is one word, and PTX text stands where nvcc puts a fatbin.
#include <stdio.h>
#include <string.h>

typedef long word;

int __cudaRegisterFatBinary(), __cudaUnregisterFatBinary(), __cudaRegisterFunction(), __cudaRegisterVar(),
    __cudaRegisterManagedVar(), __cudaInitModule(), cudaSetDevice(), cudaDeviceReset(), cudaDeviceSynchronize(),
    cudaMemcpyFromSymbol(), cudaGetSymbolAddress(), cudaFree(), cudaMemGetInfo(), cudaGetKernel(), cudaFuncSetAttribute(),
    cuInit(), cuLaunchKernel(), cuModuleLoad(), cuModuleLoadData(), cuModuleLoadDataEx(), cuModuleUnload(),
    cuModuleGetFunction(), cuModuleGetGlobal_v2(), cuFuncGetAttribute(), cuFuncSetAttribute(), cuFuncSetCacheConfig(),
    cuKernelSetAttribute(), cuLinkCreate_v2(), cuLinkAddData_v2(), cuLinkComplete(), cuLinkDestroy(),
    cuLibraryLoadData(), cuLibraryGetKernel(), cuLibraryGetManaged(), cuLibraryUnload(),
    cuOccupancyMaxActiveBlocksPerMultiprocessor(), cuOccupancyMaxPotentialBlockSize();

#define EXPECT(expected, value)                                                            \
  do {                                                                                     \
    word got = (word)(value);                                                              \
    if (got != (expected)) printf("line %d: %s is %ld\n", __LINE__, #value, got);          \
  } while (0)
#define OK(call) EXPECT(0, call)

enum { INVALID_VALUE = 1, OUT_OF_MEMORY = 2, INVALID_SYMBOL = 13, INVALID_PTX = 218, FILE_NOT_FOUND = 301, INVALID_HANDLE = 400, NOT_FOUND = 500 };
enum { TO_HOST = 2, MAX_DYNAMIC_SHARED = 8, CARVE_OUT = 9, PREFER_L1 = 2, PTX = 1, ERROR_LOG = 5, ERROR_LOG_SIZE = 6 };

#define HEADER ".version 8.0\n.target sm_90\n.address_size 64\n"
static const char counters[] = HEADER
    ".global .u32 own = 10; .global .attribute(.managed) .u32 shared = 20;"
    ".entry count() { red.global.add.u32 [own], 1; red.global.add.u32 [shared], 1; }";

static int own, *shared;
static char stub;

static int launch(void *kernel, word shared_bytes) {
  int error = cuLaunchKernel(kernel, 1L, 1L, 1L, 1L, 1L, 1L, shared_bytes, NULL, NULL, NULL);
  return error ? error : cudaDeviceSynchronize();
}

static int read_symbol(void *symbol) {
  int value, error = cudaMemcpyFromSymbol(&value, symbol, sizeof value, 0L, TO_HOST);
  return error ? -error : value;
}

static word free_bytes(void) {
  word available, total;
  cudaMemGetInfo(&available, &total);
  return available;
}

static int blocks(void *function, word shared_bytes) {
  int count = -1;
  OK(cuOccupancyMaxActiveBlocksPerMultiprocessor(&count, function, 32, shared_bytes));
  return count;
}

static void registered_variables(void) {
  __cudaRegisterFatBinary(counters);
  __cudaRegisterFunction(counters, &stub, "count", "count");
  __cudaRegisterVar(counters, &own, "own", "own");
  __cudaRegisterManagedVar(counters, &shared, "shared", "shared");
  EXPECT(1, __cudaInitModule(counters));
  void *kernel, *address;
  OK(cudaGetKernel(&kernel, &stub));
  OK(launch(kernel, 0));
  OK(cudaGetSymbolAddress(&address, &own));
  EXPECT(INVALID_VALUE, cudaFree(address));
  EXPECT(INVALID_VALUE, cudaFree(shared));

  // Each GPU has its own variables and attributes, but the managed variable is one.
  OK(cudaFuncSetAttribute(&stub, MAX_DYNAMIC_SHARED, 60000));
  OK(launch(kernel, 60000));
  OK(cudaSetDevice(1));
  EXPECT(INVALID_VALUE, launch(kernel, 60000));
  OK(launch(kernel, 0));
  EXPECT(11, read_symbol(&own));
  EXPECT(23, *shared);

  // It outlasts the GPU that it was first loaded on, and the reset of the last one too.
  OK(cudaSetDevice(0));
  OK(cudaDeviceReset());
  OK(cudaSetDevice(1));
  EXPECT(23, read_symbol(shared));
  OK(cudaDeviceReset());
  OK(cudaSetDevice(0));
  OK(cudaFree(NULL));
  EXPECT(23, *shared);
  EXPECT(10, read_symbol(&own));
  EXPECT(INVALID_VALUE, launch(kernel, 60000));

  __cudaUnregisterFatBinary(counters);
  EXPECT(-INVALID_SYMBOL, read_symbol(&own));
  EXPECT(INVALID_HANDLE, launch(kernel, 0));
}

// It calls CUDA itself.
static word bytes_for(int threads) { return cudaDeviceSynchronize() ? -1 : 100L * threads; }

static void modules(void) {
  word before = free_bytes();
  void *module, *function;
  int *variable, grid, block;
  EXPECT(OUT_OF_MEMORY, cuModuleLoadData(&module, HEADER ".global .b8 a[60000000000], b[60000000000];"));
  OK(cuModuleLoadData(&module, counters));
  OK(cuModuleGetFunction(&function, module, "count"));
  OK(cuModuleGetGlobal_v2(&variable, NULL, module, "shared"));
  EXPECT(NOT_FOUND, cuModuleGetGlobal_v2(&variable, NULL, module, "count"));
  OK(launch(function, 0));
  EXPECT(21, *variable);

  OK(cuOccupancyMaxPotentialBlockSize(&grid, &block, function, bytes_for, 0L, 0));
  EXPECT(256, block);
  EXPECT(8 * 132, grid);

  // A carve-out comes before a cache configuration.
  EXPECT(32, blocks(function, 0));
  OK(cuFuncSetCacheConfig(function, PREFER_L1));
  EXPECT(8, blocks(function, 0));
  OK(cuFuncSetAttribute(function, CARVE_OUT, 25));
  EXPECT(3, blocks(function, 20000));
  OK(launch(function, 20000));

  OK(cuModuleUnload(module));
  EXPECT(before, free_bytes());
  EXPECT(INVALID_HANDLE, launch(function, 0));
  EXPECT(INVALID_HANDLE, cuModuleUnload(module));
  EXPECT(INVALID_VALUE, cuModuleLoadData(&module, 8L));
  EXPECT(FILE_NOT_FOUND, cuModuleLoad(&module, "absent.ptx"));
  OK(cuModuleLoad(&module, "k.ptx"));
}

static void logs(void) {
  char log[16] = "unset";
  int keys[] = {ERROR_LOG, ERROR_LOG_SIZE};
  word values[] = {(word)log, sizeof log};
  void *module, *link, *image;
  EXPECT(INVALID_PTX, cuModuleLoadDataEx(&module, HEADER "frobnicate", 2, keys, values));
  EXPECT(sizeof log - 1, strlen(log));
  EXPECT(sizeof log, values[1]);

  const char *caller = HEADER ".extern .func f(); .entry k() { call f; }";
  OK(cuLinkCreate_v2(2, keys, values, &link));
  EXPECT(0, strlen(log));
  OK(cuLinkAddData_v2(link, PTX, caller, strlen(caller), "a.ptx", 0, NULL, NULL));
  EXPECT(1, cuLinkComplete(link, &image, NULL) != 0);
  EXPECT(0, strcmp(log, "a.ptx:4: k uses"));
  OK(cuLinkDestroy(link));
}

static void libraries(void) {
  void *library, *kernel;
  int *variable, value;
  OK(cuLibraryLoadData(&library, counters, NULL, NULL, 0));
  OK(cuLibraryGetKernel(&kernel, library, "count"));
  EXPECT(NOT_FOUND, cuLibraryGetManaged(&variable, NULL, library, "own"));
  OK(cuLibraryGetManaged(&variable, NULL, library, "shared"));
  OK(cuKernelSetAttribute(MAX_DYNAMIC_SHARED, 60000, kernel, 1));
  EXPECT(INVALID_VALUE, launch(kernel, 60000));
  OK(cudaSetDevice(1));
  OK(launch(kernel, 60000));
  OK(cuFuncGetAttribute(&value, MAX_DYNAMIC_SHARED, kernel));
  EXPECT(60000, value);
  EXPECT(21, *variable);
  OK(cuLibraryUnload(library));
  EXPECT(INVALID_HANDLE, launch(kernel, 0));
}

int main(void) {
  OK(cuInit(0));
  registered_variables();
  modules();
  logs();
  libraries();
  puts("done");
}
