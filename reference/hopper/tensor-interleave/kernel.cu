// Interleaved layouts, such as NC/8HWC8. Dimension 0 counts pixels of 16 or 32 bytes, and the last but one slices of channels.
#include "../../hopper.cuh"

struct Corner { int x, y, z, v, w; };

// Loads one box of `bytes` bytes into a tile of 0xEE bytes, and writes the tile out as it lies.
KERNEL load_box(TENSOR_MAP map, int rank, Corner at, u32 bytes, u32* out) {
  __shared__ __align__(1024) u32 tile[2048];
  __shared__ u64 loaded;
  for (u32 i = threadIdx.x; i < 2048; i += blockDim.x) tile[i] = 0xEEEEEEEE;
  if (threadIdx.x == 0) barrier_init(&loaded, 1), barrier_publish();
  fence_async();
  __syncthreads();
  if (threadIdx.x == 0) {
    barrier_expect(&loaded, bytes);
    if (rank == 3) tensor_load(tile, map, &loaded, at.x, at.y, at.z);
    if (rank == 4) tensor_load(tile, map, &loaded, at.x, at.y, at.z, at.v);
    if (rank == 5) tensor_load(tile, map, &loaded, at.x, at.y, at.z, at.v, at.w);
  }
  barrier_wait(&loaded, 0);
  for (u32 i = threadIdx.x; i < 512; i += blockDim.x) out[i] = tile[i];
}

// Stores a box of the numbers from 1,000 on.
KERNEL store_box(TENSOR_MAP map, Corner at) {
  __shared__ __align__(1024) u32 tile[2048];
  for (u32 i = threadIdx.x; i < 2048; i += blockDim.x) tile[i] = 1000 + i;
  fence_async();
  __syncthreads();
  if (threadIdx.x == 0) tensor_store(map, tile, at.x, at.y, at.z, at.v), bulk_commit(), bulk_wait<0>();
}
