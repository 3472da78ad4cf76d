// Sobel's operator. A thread takes four pixels of a column, reads them from a texture that clamps, and writes them to a surface.
extern "C" __global__ void edges(cudaTextureObject_t image, cudaSurfaceObject_t result) {
  int x = blockIdx.x * blockDim.x + threadIdx.x, top = (blockIdx.y * blockDim.y + threadIdx.y) * 4;
  float slope[6], mean[6];
#pragma unroll
  for (int i = 0; i < 6; i++) {
    float y = top + i - 0.5f, left = tex2D<float>(image, x - 0.5f, y), right = tex2D<float>(image, x + 1.5f, y);
    slope[i] = right - left, mean[i] = left + 2 * tex2D<float>(image, x + 0.5f, y) + right;
  }
#pragma unroll
  for (int i = 0; i < 4; i++)
    surf2Dwrite(fabsf(slope[i] + 2 * slope[i + 1] + slope[i + 2]) + fabsf(mean[i + 2] - mean[i]), result, x * sizeof(float), top + i);
}
