// The mean cycles of a fence, and of a load that hits in L2, while other warps keep memory busy.
// nvcc -arch=sm_90 -cudart shared fences-loaded.cu
#include "../hopper.cuh"
#include <cstdio>

enum Traffic { NONE, CHASE, LOADS, CACHED_LOADS, STORES, BULK_LOADS, BULK_STORES };
constexpr int ROUNDS = 12, WORKERS = 16, PIECE = 4096;
constexpr size_t BYTES = size_t(132) << 20;

// The last warp of each block measures. The others work for `cycles`, in the blocks from `firstBusy` on.
__global__ void measure(Traffic traffic, bool fence, int firstBusy, int cycles, u8* memory, const u32* word, u32* means) {
  extern __shared__ __align__(128) u8 pieces[];
  __shared__ u64 full[WORKERS];
  u32 warp = threadIdx.x / 32, lane = threadIdx.x % 32, sum = 0, start = clock();
  if (warp == WORKERS) {
    sum = __ldcg(word + blockIdx.x * 1024);
    while (u32(clock()) - start < 3000 + sum) __nanosleep(200);
    u32 first = clock(), rounds = 0;
    for (; rounds < ROUNDS && u32(clock()) - start < cycles - 2000; rounds++)
      if (fence) asm volatile("fence.acq_rel.gpu;" ::: "memory");
      else sum += __ldcg(word + blockIdx.x * 1024 + sum), start += sum;
    means[blockIdx.x] = (u32(clock()) + sum - first) / max(rounds, 1);
    return;
  }
  if (traffic == NONE || blockIdx.x < firstBusy || (traffic == CHASE && warp) || (traffic >= BULK_LOADS && lane)) return;
  if (traffic == BULK_LOADS) barrier_init(&full[warp], 1), barrier_publish();
  for (u32 i = 0; u32(clock()) - start < cycles + (sum == 1); i++) {
    u8* piece = memory + ((traffic == CACHED_LOADS ? 0 : i % 16) * gridDim.x * WORKERS + blockIdx.x * WORKERS + warp) * PIECE;
    if (gridDim.x == 1 && traffic != CACHED_LOADS) piece = memory + (i * WORKERS + warp) * PIECE;
    if (traffic == CHASE) sum += __ldcg((u32*)(piece + i / 16 % 16 * 256) + sum);
    if (traffic == LOADS || traffic == CACHED_LOADS)
      for (int j = 0; j < 8; j++) sum += __ldcg((uint4*)piece + j * 32 + lane).x;
    if (traffic == STORES)
      for (int j = 0; j < 8; j++) ((uint4*)piece)[j * 32 + lane] = {};
    if (traffic == BULK_LOADS) barrier_expect(&full[warp], PIECE), bulk_load(pieces + warp * PIECE, piece, PIECE, &full[warp]), barrier_wait(&full[warp], i % 2);
    if (traffic == BULK_STORES) bulk_store(piece, pieces + warp * PIECE, PIECE), bulk_commit(), bulk_wait_read<0>();
  }
}

// Leaves L2 full of other lines, and clean.
__global__ void sweep(const u32* other) {
  if (other[(blockIdx.x * blockDim.x + threadIdx.x) * 8]) __trap();
}

int main() {
  const char* names[] = {"none", "one chase", "loads", "loads from L2", "stores", "bulk loads", "bulk stores"};
  u8 *memory, *other;
  u32 *word, *means, host[132];
  cudaMalloc(&memory, BYTES), cudaMalloc(&other, BYTES), cudaMalloc(&word, 132 * 4096), cudaMalloc(&means, sizeof host);
  cudaMemset(memory, 0, BYTES), cudaMemset(other, 0, BYTES), cudaMemset(word, 0, 132 * 4096);
  cudaFuncSetAttribute(measure, cudaFuncAttributeMaxDynamicSharedMemorySize, WORKERS * PIECE);
  printf("%-14s %-28s %6s %6s\n", "traffic", "from", "fence", "load");
  for (int traffic = NONE; traffic <= BULK_STORES; traffic++) {
    for (int where = 0; where < 3; where++) {
      printf("%-14s %-28s", names[traffic], where == 0 ? "this SM alone" : where == 1 ? "all other SMs" : "all SMs");
      for (bool fence : {true, false}) {
        sweep<<<BYTES / 32 / 1024, 1024>>>((u32*)other);
        int blocks = where ? 132 : 1, measured = where == 0 ? 1 : where == 1 ? 8 : 132;
        measure<<<blocks, 32 * WORKERS + 32, WORKERS * PIECE>>>(Traffic(traffic), fence, where == 1 ? 8 : 0, 24000, memory, word, means);
        cudaMemcpy(host, means, sizeof host, cudaMemcpyDeviceToHost);
        u32 total = 0;
        for (int i = 0; i < measured; i++) total += host[i];
        printf(" %6u", total / measured);
      }
      printf("\n");
    }
  }
  return cudaDeviceSynchronize();
}
