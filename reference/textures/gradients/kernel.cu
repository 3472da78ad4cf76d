// A gradient spans up to 16 texels. The hardware's logarithm has 8 bits, so a level may be off by a few 256ths.

#define SAMPLER(name, T, read)                                                          \
  extern "C" __global__ void name(cudaTextureObject_t texture, const float4* at, T* out) { \
    int i = blockIdx.x * blockDim.x + threadIdx.x;                                      \
    float4 p = at[i];                                                                   \
    out[i] = read;                                                                      \
  }

__device__ float2 flat(float4 g) { return {g.x / 4, g.y / 8}; }
__device__ float4 solid(float4 g) { return {g.x / 4, g.y / 4, g.z / 4, 0}; }

SAMPLER(gradient_1d, float, tex1DGrad<float>(texture, p.x, p.y / 4, p.z / 4))
SAMPLER(gradient_2d, float, tex2DGrad<float>(texture, p.x, p.y, flat(at[i + 256]), flat(at[i + 512])))
SAMPLER(gradient_3d, float, tex3DGrad<float>(texture, p.x, p.y, p.z, solid(at[i + 256]), solid(at[i + 512])))
SAMPLER(gradient_cube, float, texCubemapGrad<float>(texture, p.x / 2, p.y / 2, 1, solid(at[i + 256]), solid(at[i + 512])))
