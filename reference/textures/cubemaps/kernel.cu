// The faces are small, so that many samples are near an edge. `ties` has directions whose largest parts are equal.
// There are three cubes in the layered ones, and thread i asks for cube i % 4.

#define SAMPLER(name, T, read)                                                          \
  extern "C" __global__ void name(cudaTextureObject_t texture, const float4* at, T* out) { \
    int i = blockIdx.x * blockDim.x + threadIdx.x;                                      \
    float4 p = at[i];                                                                   \
    out[i] = read;                                                                      \
  }

__device__ float4 gather(cudaTextureObject_t texture, float4 p) {
  float4 r;
  asm("tld4.r.cube.v4.f32.f32 {%0, %1, %2, %3}, [%4, {%5, %6, %7, %7}];"
      : "=f"(r.x), "=f"(r.y), "=f"(r.z), "=f"(r.w) : "l"(texture), "f"(p.x), "f"(p.y), "f"(p.z));
  return r;
}

SAMPLER(sample_cube, float, texCubemap<float>(texture, p.x, p.y, p.z))
SAMPLER(sample_cube_float4, float4, texCubemap<float4>(texture, p.x, p.y, p.z))
SAMPLER(sample_layer, float, texCubemapLayeredLod<float>(texture, p.x, p.y, p.z, i % 4, 2 * p.w + 1.5f))
SAMPLER(gather_cube, float4, gather(texture, p))
