// What the device runtime answers. Build with nvcc -arch=sm_90 -rdc=true.
// device-runtime.txt is what it printed, first with no argument and then with one.
#include <cstdio>

__device__ int ran, failed, error, firstFailure;
__device__ void note(int at) {
  cudaError_t e = cudaGetLastError();
  if (e != cudaSuccess && atomicAdd(&failed, 1) == 0) error = e, firstFailure = at;
}
__device__ cudaStream_t stream(int kind) { return kind == 0 ? 0 : kind == 1 ? cudaStreamTailLaunch : cudaStreamFireAndForget; }
__global__ void child() { atomicAdd(&ran, 1); }
__global__ void launches(int kind, int count, int pauseNs) {
  for (int i = 0; i < count; i++) {
    child<<<1, 1, 0, stream(kind)>>>();
    note(i);
    if (pauseNs) __nanosleep(pauseNs);
  }
}
__global__ void nested(int kind, int depth, int most) {
  atomicAdd(&ran, 1);
  if (depth < most) nested<<<1, 1, 0, stream(kind)>>>(kind, depth + 1, most), note(depth);
}

__global__ void answers() {
  for (int e = -1; e < 1100; e++) {
    const char *name = cudaGetErrorName((cudaError_t)e), *text = cudaGetErrorString((cudaError_t)e);
    if (e < 0 || (name && name[0] == 'c')) printf("error %d %s: %s\n", e, name, text);
  }
  int value = -1;
  size_t size;
  cudaFuncCache cache;
  cudaError_t e;
  e = cudaGetDevice(&value), printf("device: %d, error %d\n", value, e);
  e = cudaGetDeviceCount(&value), printf("devices: %d, error %d\n", value, e);
  e = cudaRuntimeGetVersion(&value), printf("version: %d, error %d\n", value, e);
  e = cudaDeviceGetCacheConfig(&cache), printf("cache: %d, error %d\n", cache, e);
  for (int i = 0; i < 8; i++) size = 0, e = cudaDeviceGetLimit(&size, (cudaLimit)i), printf("limit %d: %llu, error %d, last %d\n", i, size, e, cudaGetLastError());
  printf("attributes:");
  for (int i = 0; i < 150; i++) e = cudaDeviceGetAttribute(&value, (cudaDeviceAttr)i, 0), printf(e ? " %d:error%d" : " %d:%d", i, e ? e : value);
  cudaGetLastError();
  e = cudaDeviceGetAttribute(&value, cudaDevAttrWarpSize, 5), printf("\nattribute of device 5: error %d, last %d\n", e, cudaGetLastError());
  void* p = &value;
  e = cudaMalloc(&p, 1 << 30), printf("cudaMalloc of 1 GiB: %p, error %d, last %d\n", p, e, cudaGetLastError());
  e = cudaMalloc(&p, 0), printf("cudaMalloc of nothing: %p, error %d, last %d\n", p, e, cudaGetLastError());
  printf("cudaFree of null: error %d\n", cudaFree(0));
  cudaStream_t s;
  e = cudaStreamCreateWithFlags(&s, cudaStreamDefault), printf("a blocking stream: error %d, last %d\n", e, cudaGetLastError());
  child<<<1, 2048>>>(), printf("a block of 2,048: last %d\n", cudaGetLastError());
  child<<<0, 1>>>(), printf("no blocks: last %d\n", cudaGetLastError());
  child<<<1, 1, 1 << 20>>>(), printf("1 MiB of shared memory: last %d\n", cudaGetLastError());
  child<<<0, 1>>>(), child<<<1, 1>>>(), printf("a bad launch, then a good one: last %d\n", cudaGetLastError());
}

__global__ void report() { printf("%d ran, %d failed, first at %d with error %d\n", ran, failed, firstFailure, error); ran = failed = error = firstFailure = 0; }
#define SHOW(what, ...) printf("%s, %s: ", names[kind], what), fflush(stdout), __VA_ARGS__, report<<<1, 1>>>(), cudaDeviceSynchronize(), fflush(stdout);

int main(int count, char**) {
  const char* names[] = {"null stream", "tail", "fire and forget"};
  if (count > 1) return answers<<<1, 1>>>(), cudaDeviceSynchronize();
  for (int kind = 0; kind < 3; kind++) {
    SHOW("4,096 threads launch once", launches<<<16, 256>>>(kind, 1, 0))
    SHOW("65,536 threads launch once", launches<<<256, 256>>>(kind, 1, 0))
    SHOW("a thread launches 8,192", launches<<<1, 1>>>(kind, 8192, 0))
    SHOW("the same, 30 us apart", launches<<<1, 1>>>(kind, 8192, 30000))
    SHOW("8,192 grids, each launched by the last", nested<<<1, 1>>>(kind, 1, 8192))
  }
  printf("at the end: %s\n", cudaGetErrorName(cudaGetLastError()));
}
