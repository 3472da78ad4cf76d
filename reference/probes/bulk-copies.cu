// What bulk and tensor copies cost, in cycles of one SM. Build with nvcc -arch=sm_90; bulk-copies.txt is what it printed.
#include <cstdio>

#include "../hopper.cuh"

extern __shared__ __align__(1024) u8 tile[];
enum Way { BOX_LOAD, BOX_STORE, LOAD, STORE, ADD };

DEVICE u32 now() { u32 t; asm volatile("mov.u32 %0, %%clock;" : "=r"(t)::"memory"); return t; }

// One thread starts `copies` equal copies and waits for them: first none, to warm the code, and then twice that many.
template <Way W>
__global__ void burst(TENSOR_MAP parameter, const CUtensorMap* global, u8* data, int copies, u32 bytes, int x, int y, u32* out) {
  __shared__ u64 loaded;
  barrier_init(&loaded, 1), barrier_publish();
  const CUtensorMap& map = global ? *global : parameter;
#pragma unroll 1
  for (int round = 0; round < 3; round++) {
    int count = round ? copies : 0;
    if (W == BOX_LOAD || W == LOAD) barrier_expect(&loaded, bytes * count);
    u32 start = now();
#pragma unroll 1
    for (int i = 0; i < count; i++) {
      if (W == BOX_LOAD) tensor_load(tile, map, &loaded, x / 4, y);
      if (W == BOX_STORE) tensor_store(map, tile, x / 4, y);
      if (W == LOAD) bulk_load(tile, data + x, bytes, &loaded);
      if (W == STORE) bulk_store(data + x, tile, bytes);
      if (W == ADD)
        asm volatile("cp.reduce.async.bulk.global.shared::cta.bulk_group.add.f32 [%0], [%1], %2;"
                     ::"l"(data), "r"(shared_address(tile)), "r"(bytes) : "memory");
    }
    u32 issued = now();
    if (W == BOX_LOAD || W == LOAD) barrier_wait(&loaded, round % 2);
    else bulk_commit(), bulk_wait<0>();
    u32 done = now();
    out[2 * round] = issued - start, out[2 * round + 1] = done - start;
  }
}

u8* data;
u32* out;
CUtensorMap* global;
decltype(&cuTensorMapEncodeTiled) encode;

// The tensor's rows are 1,024 bytes, and the copies start `x` bytes into row `y`.
template <Way W>
void measure(const char* what, int copies, u32 width, u32 rows, int x = 0, int y = 0, bool inGlobal = false) {
  CUtensorMap map;
  cuuint64_t size[] = {256, 4096}, stride = 1024;
  u32 box[] = {width / 4, rows}, steps[] = {1, 1}, cycles[6];
  encode(&map, CU_TENSOR_MAP_DATA_TYPE_FLOAT32, 2, data, size, &stride, box, steps, {}, {}, {}, {});
  cudaMemcpy(global, &map, sizeof map, cudaMemcpyHostToDevice);
  for (int run = 0; run < 2; run++) burst<W><<<1, 1, 32768>>>(map, inGlobal ? global : nullptr, data, copies, width * rows, x, y, out);
  cudaMemcpy(cycles, out, sizeof cycles, cudaMemcpyDeviceToHost);
  printf("  %s, %d of %u x %u at %d: %u %u, first %u\n", what, copies, width, rows, x, cycles[4], cycles[5], cycles[3]);
}

int main() {
  cudaMalloc(&data, 4 << 20), cudaMemset(data, 0, 4 << 20), cudaMalloc(&out, 24), cudaMalloc(&global, sizeof *global);
  cudaGetDriverEntryPointByVersion("cuTensorMapEncodeTiled", (void**)&encode, 12000, cudaEnableDefault);
  puts("cycles until all are issued and until all are done; and until done when the map has not been used");
  measure<BOX_LOAD>("load", 0, 16, 1);
  measure<BOX_LOAD>("load", 1, 16, 1);
  measure<BOX_LOAD>("load, map in global memory", 1, 16, 1, 0, 0, true);
  measure<BOX_LOAD>("load outside", 1, 16, 1, 0, -500);
  measure<BOX_LOAD>("load", 64, 16, 1);
  for (int copies : {0, 1, 64}) measure<BOX_STORE>("store", copies, 16, 1);
  puts("the queue, and bytes a cycle");
  for (int copies : {1, 4, 16, 48}) measure<BOX_LOAD>("load", copies, 128, 128), measure<BOX_STORE>("store", copies, 128, 128);
  measure<BOX_LOAD>("load outside", 16, 128, 128, 0, -500);
  measure<BOX_STORE>("store outside", 16, 128, 128, 0, 5000);
  measure<ADD>("plain sum", 16, 128, 128);
  puts("requests: one for each line of both memories, and one for half a sector");
  for (int x : {0, 16, 32})
    for (u32 width : {64, 128, 160, 256}) measure<BOX_LOAD>("load", 16, width, 64, x);
  for (int x : {0, 16, 32}) measure<LOAD>("plain load", 16, 128, 128, x), measure<STORE>("plain store", 16, 128, 128, x);
  for (u32 width : {16, 32, 64}) measure<BOX_STORE>("store", 16, width, 128);
  puts(cudaGetErrorName(cudaGetLastError()));
}
