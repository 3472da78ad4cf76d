// nvcc: -arch=sm_90a
// Y = W X^T for 64 tokens. The weights are bytes, which a warpgroup turns into f16 in its registers, 64 rows to a block.
#include "../../hopper.cuh"
#include <cuda_fp16.h>

WGMMA_F16(N64, 64, 32)
constexpr int STAGES = 4;
struct Stage { u8 w[64 * 128], x[2][64 * 128]; };

// Two bytes as two f16, less 128: each becomes the low bits of 1024 + byte.
DEVICE u32 widen(u32 pair) {
  u32 bits = __byte_perm(pair, 0x64, 0x4140);
  half2 value = __hsub2(*(half2*)&bits, __float2half2_rn(1152));
  return *(u32*)&value;
}

KERNEL __launch_bounds__(128) matmul(TENSOR_MAP w, TENSOR_MAP x, const float* scales, float* y, int k) {
  extern __shared__ __align__(1024) Stage stages[];
  __shared__ u64 full[STAGES];
  u32 row = blockIdx.x * 64, steps = k / 128;
  auto request = [&](u32 i) {
    Stage& stage = stages[i % STAGES];
    barrier_expect(&full[i % STAGES], sizeof stage);
    tensor_load(stage.w, w, &full[i % STAGES], i * 128, row);
    for (int panel = 0; panel < 2; panel++) tensor_load(stage.x[panel], x, &full[i % STAGES], i * 128 + panel * 64, 0);
  };
  if (threadIdx.x == 0) {
    for (int s = 0; s < STAGES; s++) barrier_init(&full[s], 1);
    barrier_publish();
    for (int s = 0; s < STAGES; s++) request(s);
  }
  __syncthreads();
  float d[32] = {};
#pragma unroll 1
  for (u32 i = 0; i < steps; i++) {
    Tile<128, 64> weights{stages[i % STAGES].w}, tokens{stages[i % STAGES].x[0]};
    barrier_wait(&full[i % STAGES], i / STAGES % 2);
    u32 a[8][4];
#pragma unroll
    for (int s = 0; s < 8; s++) {
#pragma unroll
      for (int j = 0; j < 4; j++) a[s][j] = widen(*(u16*)weights.at(accumulator_row(2 * j), s * 16 + accumulator_column(2 * j)));
      pin(a[s]);
    }
    pin(d);
    wgmma_fence();
#pragma unroll
    for (int s = 0; s < 8; s++) N64::issue(d, a[s], tokens.k_major(s));
    wgmma_commit();
    wgmma_wait<0>();
    pin(d);
    __syncthreads();
    if (threadIdx.x == 0 && i + STAGES < steps) request(i + STAGES);
  }
#pragma unroll
  for (int j = 0; j < 32; j += 2) {
    u32 mine = row + accumulator_row(j);
    *(float2*)&y[mine * 64 + accumulator_column(j)] = {d[j] * scales[mine], d[j + 1] * scales[mine]};
  }
}
