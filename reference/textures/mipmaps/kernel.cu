// Levels of detail run from -1 to 7. `plain` names none, so the clamp decides. `fetched` has integer coordinates and levels.

#define SAMPLER(name, T, read)                                                          \
  extern "C" __global__ void name(cudaTextureObject_t texture, const float4* at, T* out) { \
    int i = blockIdx.x * blockDim.x + threadIdx.x;                                      \
    float4 p = at[i];                                                                   \
    out[i] = read;                                                                      \
  }

__device__ float fetch(cudaTextureObject_t texture, int x, int y, int level) {
  float4 r;
  asm("tex.level.2d.v4.f32.s32 {%0, %1, %2, %3}, [%4, {%5, %6}], %7;"
      : "=f"(r.x), "=f"(r.y), "=f"(r.z), "=f"(r.w) : "l"(texture), "r"(x), "r"(y), "r"(level));
  return r.x;
}

SAMPLER(level_1d, float, tex1DLod<float>(texture, p.x, 4 * p.w + 1))
SAMPLER(level_2d, float, tex2DLod<float>(texture, p.x, p.y, 4 * p.w + 1))
SAMPLER(level_2d_float4, float4, tex2DLod<float4>(texture, p.x, p.y, 4 * p.w + 1))
SAMPLER(level_3d, float, tex3DLod<float>(texture, p.x, p.y, p.z, 2 * p.w))
SAMPLER(no_level, float, tex2D<float>(texture, p.x, p.y))
SAMPLER(fetch_level, float, fetch(texture, 8 * p.x, 4 * p.y, i % 8 - 1))
