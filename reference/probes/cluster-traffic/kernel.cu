// Blocks use the shared memory of others in patterns: the one `distance` ranks on, or with distance 0 each in turn, or
// with -1 all that of rank 0. 128 KB of it keep each block on an SM of its own.
#include "../../hopper.cuh"

extern __shared__ __align__(128) u32 words[];

#define REPEATED(name, access)                                                                        \
  KERNEL name(int iterations, int distance, u32* out) {                                               \
    words[threadIdx.x] = threadIdx.x;                                                                 \
    cluster_sync();                                                                                   \
    u32 sum = 0, mask = cluster_size() - 1, rank = cluster_rank();                                    \
    _Pragma("unroll 1") for (int i = 0; i < iterations; i++) {                                        \
      u32 owner = distance < 0 ? 0 : rank + (distance ? distance : i + threadIdx.x / 32) & mask;      \
      u32 theirs = remote(words, owner);                                                              \
      _Pragma("unroll") for (u32 k = 0, t = threadIdx.x + 32 * i; k < 4; k++, t += 256) { access; }   \
    }                                                                                                 \
    cluster_sync();                                                                                   \
    if (threadIdx.x == 0) out[blockIdx.x] = sum;                                                      \
  }

REPEATED(load, sum += remote_load(theirs + t % 1024 * 4))
REPEATED(store, remote_store(theirs + t % 1024 * 4, i))
REPEATED(scatter, remote_store(theirs + t * 132 % 16384, i))
REPEATED(add, asm volatile("red.relaxed.cluster.shared::cluster.add.u32 [%0], %1;" ::"r"(theirs + t * 132 % 16384), "r"(i) : "memory"))
