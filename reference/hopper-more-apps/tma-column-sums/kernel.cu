// A block streams 64 rows of 512 columns through a ring of bulk loads, and adds its sums to the totals with one bulk reduction.
#include "../../hopper.cuh"

constexpr int STAGES = 4, ROWS = 4, STEPS = 16;

KERNEL column_sums(const int4* matrix, int4* totals, int quads) {
  __shared__ __align__(128) int4 ring[STAGES][ROWS][128], sums[128];
  __shared__ u64 full[STAGES];
  matrix += blockIdx.y * STEPS * ROWS * quads + blockIdx.x * 128;
  auto request = [&](u32 i) {
    barrier_expect(&full[i % STAGES], sizeof ring[0]);
    for (int r = 0; r < ROWS; r++) bulk_load(ring[i % STAGES][r], matrix + (i * ROWS + r) * quads, sizeof ring[0][0], &full[i % STAGES]);
  };
  if (threadIdx.x == 0) {
    for (int s = 0; s < STAGES; s++) barrier_init(&full[s], 1);
    barrier_publish();
    for (int s = 0; s < STAGES; s++) request(s);
  }
  __syncthreads();
  int4 sum = {};
#pragma unroll 1
  for (u32 i = 0; i < STEPS; i++) {
    barrier_wait(&full[i % STAGES], i / STAGES % 2);
    for (auto& row : ring[i % STAGES]) {
      int4 v = row[threadIdx.x];
      sum = {sum.x + v.x, sum.y + v.y, sum.z + v.z, sum.w + v.w};
    }
    __syncthreads();
    if (threadIdx.x == 0 && i + STAGES < STEPS) request(i + STAGES);
  }
  sums[threadIdx.x] = sum;
  fence_async();
  __syncthreads();
  if (threadIdx.x == 0) {
    asm volatile("cp.reduce.async.bulk.global.shared::cta.bulk_group.add.s32 [%0], [%1], 2048;"
                 ::"l"(__cvta_generic_to_global(totals + blockIdx.x * 128)), "r"(shared_address(sums)) : "memory");
    bulk_commit();
    bulk_wait_read<0>();
  }
}
