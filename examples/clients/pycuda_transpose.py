"""A transpose in PyCUDA, through a tile of shared memory that is padded against bank conflicts."""

import numpy as np
import pycuda.autoinit  # noqa: F401 (makes a context)
from pycuda import gpuarray
from pycuda.compiler import SourceModule

transpose = SourceModule("""
__global__ void transpose(const float *in, float *out, int size) {
  __shared__ float tile[32][33];
  int left = blockIdx.x * 32, top = blockIdx.y * 32, x = threadIdx.x;
  for (int y = threadIdx.y; y < 32; y += blockDim.y) tile[y][x] = in[(top + y) * size + left + x];
  __syncthreads();
  for (int y = threadIdx.y; y < 32; y += blockDim.y) out[(left + y) * size + top + x] = tile[x][y];
}
""").get_function("transpose")

SIZE = 256
matrix = np.random.default_rng(1).random((SIZE, SIZE), np.float32)
out = gpuarray.empty((SIZE, SIZE), np.float32)
tiles = SIZE // 32
transpose(gpuarray.to_gpu(matrix), out, np.int32(SIZE), grid=(tiles, tiles), block=(32, 8, 1))

np.testing.assert_array_equal(out.get(), matrix.T)
print(f"transposed {SIZE} x {SIZE} values")
