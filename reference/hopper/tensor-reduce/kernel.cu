// Each launch loads 512 bytes through one map and combines them into a tensor through another. The buffers hold bits: the
// floats include zeros, subnormals, ties, infinities and NaNs.
#include "../../hopper.cuh"

#define REDUCE(number, operation)                                                                          \
  if (which == number)                                                                                     \
    asm volatile("cp.reduce.async.bulk.tensor.1d.global.shared::cta." operation ".bulk_group [%0, {0}], [%1];" \
                 ::"l"(&to), "r"(shared_address(tile)) : "memory")

KERNEL combine(TENSOR_MAP from, TENSOR_MAP to, int which) {
  __shared__ __align__(128) u32 tile[128];
  __shared__ u64 loaded;
  barrier_init(&loaded, 1), barrier_publish();
  barrier_expect(&loaded, sizeof tile);
  tensor_load(tile, from, &loaded, 0);
  barrier_wait(&loaded, 0);
  if (which == 0) tensor_store(to, tile, 0);
  REDUCE(1, "add"); REDUCE(2, "min"); REDUCE(3, "max"); REDUCE(4, "inc");
  REDUCE(5, "dec"); REDUCE(6, "and"); REDUCE(7, "or"); REDUCE(8, "xor");
  bulk_commit(), bulk_wait<0>();
}
