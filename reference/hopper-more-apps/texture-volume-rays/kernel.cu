// Each pixel marches a slanted ray through the volume, and looks each density up in a table of light and opacity.
extern "C" __global__ void march(cudaTextureObject_t volume, cudaTextureObject_t transfer, float* image, int width, int steps) {
  int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  float u = (x + 0.5f) / width, v = (y + 0.5f) / width, w = 0, step = 1.0f / steps, light = 0, clear = 1;
  float du = (u - 0.25f) * 0.5f * step, dv = (v - 0.5f) * 0.25f * step;
  for (int i = 0; i < steps; i++, u += du, v += dv, w += step) {
    float2 sample = tex1D<float2>(transfer, tex3D<float>(volume, u, v, w));
    light += clear * sample.x;
    clear -= clear * sample.y;
  }
  image[y * width + x] = light;
}
