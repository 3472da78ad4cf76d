// A cluster keeps one plate in shared memory, a strip to a block. A strip's first and last rows read the neighbours' strips.
#include <cooperative_groups.h>

constexpr int WIDTH = 128, ROWS = 16;

extern "C" __global__ void jacobi(float* plates, int sweeps) {
  __shared__ float strip[2][ROWS][WIDTH];
  auto cluster = cooperative_groups::this_cluster();
  unsigned x = threadIdx.x, top = threadIdx.y * ROWS / 2, rank = cluster.block_rank(), blocks = cluster.num_blocks();
  float* mine = plates + (blockIdx.x * ROWS + top) * WIDTH + x;
  for (int y = 0; y < ROWS / 2; y++) strip[0][top + y][x] = mine[y * WIDTH];
#pragma unroll 1
  for (int sweep = 0; sweep < sweeps; sweep++) {
    cluster.sync();
    auto& from = strip[sweep % 2];
    float above = top ? from[top - 1][x] : *cluster.map_shared_rank(&from[ROWS - 1][x], (rank + blocks - 1) % blocks);
    float last = top ? *cluster.map_shared_rank(&from[0][x], (rank + 1) % blocks) : from[ROWS / 2][x];
    float centre = from[top][x];
#pragma unroll
    for (int y = 0; y < ROWS / 2; y++) {
      float below = y + 1 < ROWS / 2 ? from[top + y + 1][x] : last;
      strip[~sweep & 1][top + y][x] = 0.25f * (above + below + from[top + y][(x + 1) % WIDTH] + from[top + y][(x - 1) % WIDTH]);
      above = centre, centre = below;
    }
  }
  cluster.sync();
  for (int y = 0; y < ROWS / 2; y++) mine[y * WIDTH] = strip[sweeps % 2][top + y][x];
}
