// Breadth-first search of a square grid with walls, one launch a level.
#include <cstdio>
#include <cstdlib>
#include <vector>

constexpr int UNSEEN = -1, WALL = -2, BLOCK = 256;

__global__ void expand(int *levels, int side, int level, int *grew) {
  int cell = blockIdx.x * blockDim.x + threadIdx.x;
  if (cell >= side * side || levels[cell] != UNSEEN) return;
  int x = cell % side, y = cell / side;
  if ((x > 0 && levels[cell - 1] == level) || (x + 1 < side && levels[cell + 1] == level) ||
      (y > 0 && levels[cell - side] == level) || (y + 1 < side && levels[cell + side] == level)) {
    levels[cell] = level + 1;
    *grew = 1;
  }
}

__global__ void countReached(const int *levels, int cells, int *reached) {
  int cell = blockIdx.x * blockDim.x + threadIdx.x;
  int inBlock = __syncthreads_count(cell < cells && levels[cell] >= 0);
  if (threadIdx.x == 0) atomicAdd(reached, inBlock);
}

static void check(cudaError_t result) {
  if (result != cudaSuccess) {
    fprintf(stderr, "%s\n", cudaGetErrorString(result));
    exit(1);
  }
}

int main(int argc, char **argv) {
  int side = argc > 1 ? atoi(argv[1]) : 32, cells = side * side, blocks = (cells + BLOCK - 1) / BLOCK;
  std::vector<int> start(cells);
  for (int cell = 0; cell < cells; cell++) start[cell] = cell % 7 == 3 ? WALL : UNSEEN;
  start[side / 2 * side + side / 2] = 0;

  int *levels, *counter, level = 0, count = 1;
  check(cudaMalloc(&levels, cells * sizeof(int)));
  check(cudaMalloc(&counter, sizeof(int)));
  check(cudaMemcpy(levels, start.data(), cells * sizeof(int), cudaMemcpyHostToDevice));
  for (; count != 0; level++) {
    check(cudaMemset(counter, 0, sizeof(int)));
    expand<<<blocks, BLOCK>>>(levels, side, level, counter);
    check(cudaGetLastError());
    check(cudaMemcpy(&count, counter, sizeof(int), cudaMemcpyDeviceToHost));
  }
  countReached<<<blocks, BLOCK>>>(levels, cells, counter);
  check(cudaMemcpy(&count, counter, sizeof(int), cudaMemcpyDeviceToHost));
  printf("reached %d of %d cells in %d levels\n", count, cells, level);
}
