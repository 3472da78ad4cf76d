// nvcc: -lineinfo
// Doubles an image's size: the texture unit blends the four texels round each new one.
extern "C" __global__ void upscale(cudaTextureObject_t small, cudaSurfaceObject_t large) {
  int x = blockIdx.x * blockDim.x + threadIdx.x;
  int y = blockIdx.y * blockDim.y + threadIdx.y;
  float blend = tex2D<float>(small, (x + 0.5f) / 2, (y + 0.5f) / 2);
  surf2Dwrite(blend, large, x * sizeof(float), y);
}
