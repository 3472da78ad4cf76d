// one_*: one SM reads rows of a large image from DRAM, so the pipe's room for misses sets the rate. In `mixed` every other
// warp reads a texel that always hits, and has many more to read: it shows whether hits wait behind misses.
using Texture = cudaTextureObject_t;

#define ROWS(name, read)                                                            \
  extern "C" __global__ void name(Texture image, int iterations, float* out) {      \
    int t = blockIdx.x * blockDim.x + threadIdx.x, y = t / 32 * 2;                  \
    float sum = 0;                                                                  \
    _Pragma("unroll 8") for (int i = 0, x = t % 32; i < iterations; i++, x += 32) sum += read; \
    out[t] = sum;                                                                   \
  }

ROWS(sample_rows, tex2D<float>(image, x + 0.75f, y + 0.75f))
ROWS(fetch_rows, tex1Dfetch<float>(image, y * 2048 + x))
ROWS(surface_rows, surf2Dread<float>(image, 4 * x, y))

extern "C" __global__ void mixed(Texture image, int iterations, float* out) {
  int t = threadIdx.x, warp = t / 32, count = warp % 2 ? iterations : 6 * iterations;
  float x = t % 32, step = warp % 2 ? 32 : 0, sum = 0;
#pragma unroll 1
  for (int i = 0; i < count; i++, x += step) sum += tex2D<float>(image, x, 4 * warp);
  out[t] = sum;
}

extern "C" __global__ void stream(Texture memory, float* out) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  out[i] = tex1Dfetch<float>(memory, i) + 1;
}

extern "C" __global__ void stencil(Texture image, cudaSurfaceObject_t result) {
  int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  float sum = tex2D<float>(image, x - 1, y) + tex2D<float>(image, x + 1, y) + tex2D<float>(image, x, y - 1) + tex2D<float>(image, x, y + 1);
  surf2Dwrite(sum, result, 4 * x, y);
}
