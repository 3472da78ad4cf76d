// nvcc: -arch=sm_90a
// C = A B^T. A block makes 128 x 128 of C. The two blocks of a cluster need the same rows of B, so each loads half for both.
#include "../../hopper.cuh"
#include <cuda_fp16.h>

WGMMA_F16(N128, 128, 64)
constexpr int STAGES = 3;
struct Stage { u8 a[128 * 128], b[128 * 128]; };

KERNEL __launch_bounds__(288, 2) matmul(TENSOR_MAP a, TENSOR_MAP b, TENSOR_MAP c, int k) {
  extern __shared__ __align__(1024) Stage stages[];
  __shared__ u64 full[STAGES], empty[STAGES];
  u32 group = __shfl_sync(~0u, threadIdx.x / 128, 0), row = blockIdx.x * 128, column = blockIdx.y * 128, steps = k / 64, rank = cluster_rank();
  if (threadIdx.x == 0) {
    for (int s = 0; s < STAGES; s++) barrier_init(&full[s], 1), barrier_init(&empty[s], 16);
    barrier_publish();
  }
  cluster_sync();
  if (threadIdx.x == 256) {
#pragma unroll 1
    for (u32 i = 0; i < steps; i++) {
      u32 s = i % STAGES;
      barrier_wait(&empty[s], i / STAGES % 2 ^ 1);
      barrier_expect(&full[s], sizeof(Stage));
      tensor_load(stages[s].a, a, &full[s], i * 64, row);
      tensor_multicast(stages[s].b + rank * 64 * 128, b, &full[s], 3, i * 64, column + rank * 64);
    }
  } else if (group < 2) {
    float d[64] = {};
    pin(d);
#pragma unroll 1
    for (u32 i = 0; i < steps; i++) {
      Tile<128, 128> tileA{stages[i % STAGES].a}, tileB{stages[i % STAGES].b};
      barrier_wait(&full[i % STAGES], i / STAGES % 2);
      wgmma_fence();
#pragma unroll
      for (int s = 0; s < 4; s++) N128::issue(d, tileA.k_major(s, group * 64), tileB.k_major(s));
      wgmma_commit();
      wgmma_wait<0>();
      if (threadIdx.x % 32 < 2) asm volatile("mbarrier.arrive.shared::cluster.b64 _, [%0];" ::"r"(remote(&empty[i % STAGES], threadIdx.x % 32)) : "memory");
    }
    pin(d);
    asm volatile("bar.sync 1, 256;" ::: "memory");
    Tile<128, 64> result{(u8*)stages + group * 64 * 256};
#pragma unroll
    for (int j = 0; j < 64; j += 2) *(half2*)result.at(accumulator_row(j), 2 * accumulator_column(j)) = __floats2half2_rn(d[j], d[j + 1]);
    fence_async();
    asm volatile("bar.sync %0, 128;" ::"r"(2 + group) : "memory");
    if (threadIdx.x % 128 == 0) {
      for (int panel = 0; panel < 2; panel++) tensor_store(c, result.base + panel * 64 * 128, column + panel * 64, row + group * 64);
      bulk_commit();
      bulk_wait_read<0>();
    }
  }
  cluster_sync();
}
