// Columns of pixels from images of one to three dimensions: padding, strides, offsets, and the step to the next image.
#include "../../hopper.cuh"

struct Place { int at[5]; u32 offset[3]; };

#define OPERANDS(p) "r"(shared_address(tile)), "l"(&map), "r"(shared_address(&loaded)), "r"(p.at[0]), "r"(p.at[1]), "r"(p.at[2]), \
                    "r"(p.at[3]), "r"(p.at[4]), "h"((u16)p.offset[0]), "h"((u16)p.offset[1]), "h"((u16)p.offset[2]) : "memory"
#define LOAD(rank, place, offsets)                                                                                  \
  asm volatile("cp.async.bulk.prefetch.tensor." rank ".L2.global.im2col [%1, {" place "}], {" offsets "};\n\t"      \
               "cp.async.bulk.tensor." rank ".shared::cluster.global.im2col.mbarrier::complete_tx::bytes [%0], [%1, {" place "}], [%2], {" offsets "};" \
               ::OPERANDS(p))
#define STORE(kind, rank, operation, place) \
  asm volatile(kind ".bulk.tensor." rank ".global.shared::cta" operation ".im2col_no_offs.bulk_group [%1, {" place "}], [%0];" ::OPERANDS(p))

// Loads one column of `bytes` bytes into a tile of 0xEE bytes, and writes the tile out as it lies.
KERNEL load_column(TENSOR_MAP map, int rank, Place p, u32 bytes, u32* out) {
  __shared__ __align__(1024) u32 tile[512];
  __shared__ u64 loaded;
  for (u32 i = threadIdx.x; i < 512; i += blockDim.x) tile[i] = 0xEEEEEEEE;
  if (threadIdx.x == 0) barrier_init(&loaded, 1), barrier_publish();
  fence_async();
  __syncthreads();
  if (threadIdx.x == 0) {
    barrier_expect(&loaded, bytes);
    if (rank == 3) LOAD("3d", "%3, %4, %5", "%8");
    if (rank == 4) LOAD("4d", "%3, %4, %5, %6", "%8, %9");
    if (rank == 5) LOAD("5d", "%3, %4, %5, %6, %7", "%8, %9, %10");
  }
  barrier_wait(&loaded, 0);
  for (u32 i = threadIdx.x; i < 512; i += blockDim.x) out[i] = tile[i];
}

// Stores a column of the numbers from 1,000 on. That of rank 5 is added.
KERNEL store_column(TENSOR_MAP map, int rank, Place p) {
  __shared__ __align__(1024) u32 tile[512];
  __shared__ u64 loaded;
  for (u32 i = threadIdx.x; i < 512; i += blockDim.x) tile[i] = 1000 + i;
  fence_async();
  __syncthreads();
  if (threadIdx.x) return;
  if (rank == 3) STORE("cp.async", "3d", "", "%3, %4, %5");
  if (rank == 4) STORE("cp.async", "4d", "", "%3, %4, %5, %6");
  if (rank == 5) STORE("cp.reduce.async", "5d", ".add", "%3, %4, %5, %6, %7");
  bulk_commit(), bulk_wait<0>();
}
