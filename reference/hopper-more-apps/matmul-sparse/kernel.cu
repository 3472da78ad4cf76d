// nvcc: -arch=sm_90a
// C = A B^T, where A keeps two of every four values. A block makes 128 x 128 of C, through stages of 128 values of k.
#include "../../hopper.cuh"

constexpr int STAGES = 4;
struct Stage { u8 a[128 * 128], b[2][128 * 128]; uint4 metadata[256]; };

DEVICE void multiply(float (&d)[64], u64 a, u64 b, u32 metadata) {
  asm volatile("wgmma.mma_async.sp.sync.aligned.m64n128k32.f32.f16.f16 {" LIST_64 "}, %64, %65, %66, 0, 1, 1, 1, 0, 0;"
               : BIND_64("+f", 0) : "l"(a), "l"(b), "r"(metadata) : "memory");
}

KERNEL __launch_bounds__(288) matmul(TENSOR_MAP a, TENSOR_MAP b, const uint4* metadata, float* c, int n, int k) {
  extern __shared__ __align__(1024) Stage stages[];
  __shared__ u64 full[STAGES], empty[STAGES];
  u32 group = __shfl_sync(~0u, threadIdx.x / 128, 0), row = blockIdx.x * 128, column = blockIdx.y * 128, steps = k / 128;
  if (threadIdx.x == 0) {
    for (int s = 0; s < STAGES; s++) barrier_init(&full[s], 1), barrier_init(&empty[s], 8);
    barrier_publish();
  }
  __syncthreads();
  if (threadIdx.x == 256) {
#pragma unroll 1
    for (u32 i = 0; i < steps; i++) {
      u32 s = i % STAGES;
      barrier_wait(&empty[s], i / STAGES % 2 ^ 1);
      barrier_expect(&full[s], sizeof(Stage));
      tensor_load(stages[s].a, a, &full[s], i * 64, row);
      for (int panel = 0; panel < 2; panel++) tensor_load(stages[s].b[panel], b, &full[s], i * 128 + panel * 64, column);
      bulk_load(stages[s].metadata, metadata + (blockIdx.x * steps + i) * 256, sizeof stages[s].metadata, &full[s]);
    }
  } else if (group < 2) {
    float d[64] = {};
#pragma unroll 1
    for (u32 i = 0; i < steps; i++) {
      Tile<128, 128> tileA{stages[i % STAGES].a}, tileB{stages[i % STAGES].b[0]};
      barrier_wait(&full[i % STAGES], i / STAGES % 2);
      uint4 words = stages[i % STAGES].metadata[threadIdx.x];
      u32 kept[] = {words.x, words.y, words.z, words.w};
      pin(kept), pin(d);
      wgmma_fence();
#pragma unroll
      for (int s = 0; s < 4; s++) multiply(d, tileA.k_major(s, group * 64), tileB.k_major(2 * s), kept[s]);
      wgmma_commit();
      wgmma_wait<0>();
      pin(d);
      if (threadIdx.x % 32 == 0) barrier_arrive(&empty[i % STAGES]);
    }
#pragma unroll
    for (int j = 0; j < 64; j += 2) *(float2*)&c[(row + group * 64 + accumulator_row(j)) * n + column + accumulator_column(j)] = {d[j], d[j + 1]};
  }
}
