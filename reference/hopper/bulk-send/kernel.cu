// Each block of a cluster copies one row to the next block, and combines three more with the rows that are there.
#include "../../hopper.cuh"

#define COMBINE(row, operation)                                                                                      \
  asm volatile("cp.reduce.async.bulk.shared::cluster.shared::cta.mbarrier::complete_tx::bytes." operation " [%0], [%1], 256, [%2];" \
               ::"r"(remote(theirs[row], next)), "r"(shared_address(mine[row])), "r"(remote(&arrived, next)) : "memory")

KERNEL pass_on(const u32* src, u32* out) {
  __shared__ __align__(16) u32 mine[4][64], theirs[4][64];
  __shared__ u64 arrived;
  u32 next = (cluster_rank() + 1) % cluster_size(), place = blockIdx.x * 256 + threadIdx.x;
  mine[threadIdx.x / 64][threadIdx.x % 64] = src[place], theirs[threadIdx.x / 64][threadIdx.x % 64] = src[place + 1024];
  if (threadIdx.x == 0) barrier_init(&arrived, 1), barrier_publish(), barrier_expect(&arrived, sizeof theirs);
  fence_async();
  cluster_sync();
  if (threadIdx.x == 0) {
    bulk_send(theirs, mine, 256, &arrived, next);
    COMBINE(1, "add.u64");
    COMBINE(2, "min.s32");
    COMBINE(3, "xor.b32");
  }
  barrier_wait(&arrived, 0);
  out[place] = theirs[threadIdx.x / 64][threadIdx.x % 64];
  cluster_sync();
}
