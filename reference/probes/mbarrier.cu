// What an mbarrier costs, in cycles of one SM. Build with nvcc -arch=sm_90; mbarrier.txt is what it printed.
#include <cstdio>
#define DEVICE __device__ __forceinline__
typedef unsigned u32;

DEVICE u32 now() { u32 t; asm volatile("mov.u32 %0, %%clock;" : "=r"(t)::"memory"); return t; }
DEVICE void init(u32 b, u32 n) { asm volatile("mbarrier.init.shared.b64 [%0], %1;" ::"r"(b), "r"(n) : "memory"); }
DEVICE void arrive(u32 b) { asm volatile("mbarrier.arrive.shared.b64 _, [%0];" ::"r"(b) : "memory"); }
DEVICE void pause(u32 cycles) { for (u32 start = now(); now() - start < cycles;) {} }
enum Way { TEST, TRY, HINTED, GROUP };
template <Way W> DEVICE u32 done(u32 b, u32 parity, u32 ns = 0) {
  u32 r;
  if (W == TEST) asm volatile("{.reg .pred p; mbarrier.test_wait.parity.shared.b64 p, [%1], %2; selp.u32 %0, 1, 0, p;}" : "=r"(r) : "r"(b), "r"(parity) : "memory");
  else if (W == TRY) asm volatile("{.reg .pred p; mbarrier.try_wait.parity.shared.b64 p, [%1], %2; selp.u32 %0, 1, 0, p;}" : "=r"(r) : "r"(b), "r"(parity) : "memory");
  else asm volatile("{.reg .pred p; mbarrier.try_wait.parity.shared.b64 p, [%1], %2, %3; selp.u32 %0, 1, 0, p;}" : "=r"(r) : "r"(b), "r"(parity), "r"(ns) : "memory");
  return r;
}
template <Way W> DEVICE int wait(u32 b, u32 parity) {
  int tries = 1;
#pragma unroll 1
  while (!done<W>(b, parity, 100000) && tries < 2000) tries++;
  return tries;
}
#define BARRIERS(count) __shared__ unsigned long long bars[2]; u32 b = __cvta_generic_to_shared(bars); \
  if (threadIdx.x == 0) init(b, count), init(b + 8, 1); __syncthreads();

// A chain of 64 tests, each of the parity that the last gave: 1 is complete, and 0 never will be.
template <Way W> __global__ void chain(u32 parity, u32 ns, int length, int* out) {
  BARRIERS(1)
  u32 start = now();
#pragma unroll 1
  for (int i = 0; i < length; i++) parity = done<W>(b, parity, ns);
  out[1] = parity;
  out[0] = (now() - start) / length;
}

__global__ void arrivals(int* out) {
  BARRIERS(blockDim.x)
  u32 start = now();
#pragma unroll 16
  for (int i = 0; i < 256; i++) arrive(b);
  out[1] = done<TEST>(b, 1);
  __syncthreads();
  out[0] = (now() - start) / 256;
}

// Thread 0 waits. Another arrives after 3,000 cycles, having first made 4 arrivals at `noise`: 0 is the same barrier, 8 another.
template <Way W> __global__ void wake(int other, int noise, int* out) {
  __shared__ volatile u32 arrived;
  BARRIERS(noise == 0 ? 5 : 1)
  u32 start = now(), end = 0;
  if (threadIdx.x == 0) out[1] = wait<W>(b, 0), end = now();
  else if (threadIdx.x == other) {
    for (int i = 0; i < 4; i++) { pause(600); if (noise >= 0) arrive(b + noise); }
    pause(600);
    u32 t = now();
    arrive(b);
    arrived = t;
  }
  __syncthreads();
  if (threadIdx.x == 0) out[0] = end - arrived, out[2] = end - start;
}

// Every copy but the first hits in L1.
template <Way W, bool COPIES> __global__ void links(const int* zero, int* out) {
  __shared__ int slot[32];
  BARRIERS(blockDim.x)
  u32 to = __cvta_generic_to_shared(slot + threadIdx.x), start = 0;
  int at = 0, tries = 0;
#pragma unroll 1
  for (int i = 0; i < 65; i++) {
    if (i == 1) start = now(), tries = 0;
    if (COPIES || i == 0) asm volatile("cp.async.ca.shared.global [%0], [%1], 4;" ::"r"(to), "l"(zero + at) : "memory");
    if (W == GROUP) asm volatile("cp.async.wait_all;" ::: "memory");
    else {
      asm volatile("cp.async.mbarrier.arrive.noinc.shared.b64 [%0];" ::"r"(b) : "memory");
      tries += wait<W>(b, i & 1);
    }
    at = *(volatile int*)(slot + threadIdx.x);
  }
  out[0] = (now() - start) / 64, out[1] = tries, out[2] = at;
}

int* out;
#define SHOW(what, ...) for (int run = 0; run < 2; run++) { cudaMemset(out, 0, 16); __VA_ARGS__; int h[3]; \
  cudaError_t e = cudaMemcpy(h, out, 12, cudaMemcpyDeviceToHost); if (run) printf("%s: %d %d %d%s\n", what, h[0], h[1], h[2], e ? " failed" : ""), fflush(stdout); }

int main() {
  int* zero;
  cudaMalloc(&out, 16), cudaMalloc(&zero, 4), cudaMemset(zero, 0, 4);
  puts("cycles a test, and its result");
  SHOW("  test_wait, complete", chain<TEST><<<1, 32>>>(1, 0, 64, out))
  SHOW("  test_wait, incomplete", chain<TEST><<<1, 32>>>(0, 0, 64, out))
  SHOW("  try_wait, complete", chain<TRY><<<1, 32>>>(1, 0, 64, out))
  SHOW("  try_wait, incomplete, once", chain<TRY><<<1, 32>>>(0, 0, 1, out))
  SHOW("  try_wait, incomplete", chain<TRY><<<1, 32>>>(0, 0, 16, out))
  SHOW("  try_wait for 0 ns", chain<HINTED><<<1, 32>>>(0, 0, 16, out))
  SHOW("  try_wait for 1,000 ns", chain<HINTED><<<1, 32>>>(0, 1000, 16, out))
  SHOW("  try_wait for 100,000 ns", chain<HINTED><<<1, 32>>>(0, 100000, 16, out))
  SHOW("  try_wait for 10,000,000 ns", chain<HINTED><<<1, 32>>>(0, 10000000, 4, out))
  puts("cycles for every thread to arrive once");
  SHOW("  1 thread", arrivals<<<1, 1>>>(out))
  SHOW("  32 threads", arrivals<<<1, 32>>>(out))
  SHOW("  512 threads", arrivals<<<1, 512>>>(out))
  puts("cycles from the last arrival to the wait's end, tries, and cycles of the whole wait");
  SHOW("  test_wait", wake<TEST><<<1, 64>>>(32, -1, out))
  SHOW("  try_wait", wake<TRY><<<1, 64>>>(32, -1, out))
  SHOW("  try_wait with a time", wake<HINTED><<<1, 64>>>(32, -1, out))
  SHOW("  try_wait, other arrivals", wake<TRY><<<1, 64>>>(32, 0, out))
  SHOW("  try_wait, another barrier's phases", wake<TRY><<<1, 64>>>(32, 8, out))
  SHOW("  test_wait for a lane of its warp", wake<TEST><<<1, 64>>>(1, -1, out))
  SHOW("  try_wait for a lane of its warp", wake<TRY><<<1, 64>>>(1, -1, out))
  puts("cycles for a copy that hits in L1, and tries in 64 copies");
  SHOW("  wait_all", links<GROUP, true><<<1, 1>>>(zero, out))
  SHOW("  test_wait", links<TEST, true><<<1, 1>>>(zero, out))
  SHOW("  try_wait", links<TRY, true><<<1, 1>>>(zero, out))
  SHOW("  try_wait, 32 threads", links<TRY, true><<<1, 32>>>(zero, out))
  SHOW("  try_wait, no copy", links<TRY, false><<<1, 1>>>(zero, out))
}
