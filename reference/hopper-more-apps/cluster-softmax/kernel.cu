// nvcc: -std=c++20
// A row is too long for one block, so each of a cluster's eight holds a part, and they read each other's peaks and sums.
#include "../../hopper.cuh"
#include <cooperative_groups.h>

constexpr int PART = 8192, THREADS = 256;

template <class Join> DEVICE float over_cluster(float value, float (&partials)[THREADS / 32], Join join) {
  auto cluster = cooperative_groups::this_cluster();
  u32 lane = threadIdx.x % 32;
  for (int by = 16; by; by /= 2) value = join(value, __shfl_xor_sync(~0u, value, by));
  if (lane == 0) partials[threadIdx.x / 32] = value;
  cluster.sync();
  float2 pair = ((float2*)cluster.map_shared_rank(&partials[0], lane / 4))[lane % 4];
  value = join(pair.x, pair.y);
  for (int by = 16; by; by /= 2) value = join(value, __shfl_xor_sync(~0u, value, by));
  return value;
}

KERNEL __cluster_dims__(8) softmax(const float* x, float* y) {
  __shared__ __align__(128) float4 part[PART / 4];
  __shared__ __align__(8) float peaks[THREADS / 32], sums[THREADS / 32];
  __shared__ u64 full;
  if (threadIdx.x == 0) {
    barrier_init(&full, 1);
    barrier_publish();
    barrier_expect(&full, sizeof part);
    bulk_load(part, x + blockIdx.x * PART, sizeof part, &full);
  }
  __syncthreads();
  barrier_wait(&full, 0);
  float4 mine[PART / 4 / THREADS];
  float peak = -1e30f, sum = 0;
  for (int i = 0; float4& v : mine) v = part[i++ * THREADS + threadIdx.x], peak = fmaxf(fmaxf(peak, fmaxf(v.x, v.y)), fmaxf(v.z, v.w));
  peak = over_cluster(peak, peaks, [](float a, float b) { return fmaxf(a, b); });
  for (float4& v : mine) v = {__expf(v.x - peak), __expf(v.y - peak), __expf(v.z - peak), __expf(v.w - peak)}, sum += v.x + v.y + v.z + v.w;
  float scale = 1 / over_cluster(sum, sums, [](float a, float b) { return a + b; });
  for (int i = 0; float4& v : mine) part[i++ * THREADS + threadIdx.x] = {v.x * scale, v.y * scale, v.z * scale, v.w * scale};
  fence_async();
  cooperative_groups::this_cluster().sync();
  if (threadIdx.x == 0) bulk_store(y + blockIdx.x * PART, part, sizeof part), bulk_commit(), bulk_wait_read<0>();
}
