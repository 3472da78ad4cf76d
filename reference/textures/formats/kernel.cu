// `every_srgb` reads each of the 256 bytes in turn. `spread` has texels from 2^-20 to 2^20.

#define SAMPLER(name, T, read)                                                          \
  extern "C" __global__ void name(cudaTextureObject_t texture, const float4* at, T* out) { \
    int i = blockIdx.x * blockDim.x + threadIdx.x;                                      \
    float4 p = at[i];                                                                   \
    out[i] = read;                                                                      \
  }

__device__ uint2 halves(cudaTextureObject_t texture, float4 p) {
  uint2 r;
  asm("tex.2d.v2.f16x2.f32 {%0, %1}, [%2, {%3, %4}];" : "=r"(r.x), "=r"(r.y) : "l"(texture), "f"(p.x), "f"(p.y));
  return r;
}

SAMPLER(each_texel, float, tex1D<float>(texture, i + 0.5f))
SAMPLER(sample_2d, float, tex2D<float>(texture, p.x, p.y))
SAMPLER(sample_2d_float4, float4, tex2D<float4>(texture, p.x, p.y))
SAMPLER(sample_2d_halves, uint2, halves(texture, p))
