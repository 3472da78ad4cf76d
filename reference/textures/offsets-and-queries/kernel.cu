// Offsets run from -20 to 19: `tex` looks at four bits of them, and `tld4` at six. `sizes` has a row for each texture,
// with the width, height and depth of levels 0 to 3.

#define SAMPLER(name, T, read)                                                          \
  extern "C" __global__ void name(cudaTextureObject_t texture, const float4* at, T* out) { \
    int i = blockIdx.x * blockDim.x + threadIdx.x;                                      \
    float4 p = at[i];                                                                   \
    out[i] = read;                                                                      \
  }

#define READ(name, instruction, tail)                                                        \
  __device__ float4 name(cudaTextureObject_t texture, float4 p, int i) {                     \
    float4 r;                                                                                \
    asm("{ .reg .pred resident;\n" instruction ".2d.v4.f32.f32 {%0, %1, %2, %3}" tail "; }"  \
        : "=f"(r.x), "=f"(r.y), "=f"(r.z), "=f"(r.w)                                         \
        : "l"(texture), "f"(p.x), "f"(p.y), "r"(i % 40 - 20), "r"(i * 7 % 40 - 20), "f"(p.z)); \
    return r;                                                                                \
  }

READ(shifted, "tex", ", [%4, {%5, %6}], {%7, %8}")
READ(shifted_gather, "tld4.r", ", [%4, {%5, %6}], {%7, %8}")
READ(compared, "tex", "|resident, [%4, {%5, %6}], %9; selp.f32 %3, 1.0, 0.0, resident")

SAMPLER(sample_shifted, float, shifted(texture, p, i).x)
SAMPLER(gather_shifted, float4, shifted_gather(texture, p, i))
SAMPLER(sample_compared, float4, compared(texture, p, i))

using Texture = cudaTextureObject_t;

#define QUERY(what, field) asm("txq.level." what ".b32 %0, [%1], %2;" : "=r"(size.field) : "l"(texture), "r"(level));

extern "C" __global__ void query(Texture a, Texture b, Texture c, Texture d, Texture e, Texture f, int3* sizes) {
  int row = threadIdx.y, level = threadIdx.x;
  Texture texture = row == 0 ? a : row == 1 ? b : row == 2 ? c : row == 3 ? d : row == 4 ? e : f;
  int3 size;
  QUERY("width", x) QUERY("height", y) QUERY("depth", z)
  sizes[row * 4 + level] = size;
}
