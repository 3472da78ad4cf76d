#include "../../hopper.cuh"
#include "../calls.h"

// Two images of 4 x 4 pixels with four channels.
struct Arguments {
    CUtensorMap *map;
    void *base;
    CUtensorMapDataType type = CU_TENSOR_MAP_DATA_TYPE_INT32;
    cuuint32_t rank = 4;
    cuuint64_t size[6] = {4, 4, 4, 2, 1, 1}, strideBytes[5] = {16, 64, 256, 512, 512};
    cuuint32_t box[6] = {4, 2, 2, 1, 1, 1}, steps[6] = {1, 1, 1, 1, 1, 1}, channels = 4, pixels = 4;
    int lower[3] = {-1, -1}, upper[3] = {-1, -1}, interleave = 0, swizzle = 0, promotion = 0, fill = 0;
    bool nullStrides = false;

    CUresult tiled() {
        return cuTensorMapEncodeTiled(map, type, rank, base, size, nullStrides ? nullptr : strideBytes, box, steps, CUtensorMapInterleave(interleave),
                                      CUtensorMapSwizzle(swizzle), CUtensorMapL2promotion(promotion), CUtensorMapFloatOOBfill(fill));
    }

    CUresult im2col() {
        return cuTensorMapEncodeIm2col(map, type, rank, base, size, strideBytes, lower, upper, channels, pixels, steps, CUtensorMapInterleave(interleave),
                                       CUtensorMapSwizzle(swizzle), CUtensorMapL2promotion(promotion), CUtensorMapFloatOOBfill(fill));
    }
};

// Makes a change to good arguments, and prints what an encoder says of it.
#define WITH(encoder, ...) \
    { Arguments a = good; __VA_ARGS__; printf("%s with %s -> %s\n", #encoder, #__VA_ARGS__, cudaGetErrorName(a.encoder())); }

__device__ void load(const CUtensorMap &map, bool column, int *out) {
    __shared__ alignas(128) int tile[16];
    __shared__ u64 full;
    barrier_init(&full, 1);
    barrier_publish();
    barrier_expect(&full, sizeof tile);
    if (column)
        asm volatile("cp.async.bulk.tensor.4d.shared::cluster.global.im2col.mbarrier::complete_tx::bytes [%0], [%1, {0, 1, 0, 1}], [%2], {1, 0};"
                     ::"r"(shared_address(tile)), "l"(&map), "r"(shared_address(&full)) : "memory");
    else
        tensor_load(tile, map, &full, 0, 1, 2, 0);
    barrier_wait(&full, 0);
    for (int i = 0; i < 4; i++) out[i] = tile[4 * i];
}

struct Parameters { int *out; CUtensorMap map; };
__constant__ CUtensorMap constantMap;

__global__ void byValue(TENSOR_MAP map, bool column, int *out) { load(map, column, out); }
__global__ void inStruct(const __grid_constant__ Parameters parameters) { load(parameters.map, false, parameters.out); }
__global__ void inMemory(const CUtensorMap *map, int *out) { load(map ? *map : constantMap, false, out); }

int main() {
    static CUtensorMap maps[2];
    Arguments good{maps, (void *)4096};
    SHOW(good.tiled());
    MUST(cuInit(0));
    SHOW(good.tiled());
    SHOW(cuTensorMapReplaceAddress(maps, good.base));

    std::vector<int> values(256);
    for (int i = 0; i < 256; i++) values[i] = i;
    int *images = upload(values), *out = allocate<int>(4);
    good.base = images;
    WITH(tiled, a.map = nullptr);
    WITH(tiled, a.map = (CUtensorMap *)((char *)maps + 64));
    WITH(tiled, a.map = (CUtensorMap *)((char *)maps + 16));
    WITH(tiled, a.base = nullptr);
    WITH(tiled, a.base = (void *)4096);
    WITH(tiled, a.base = (void *)(1ull << 57));
    WITH(tiled, a.rank = 0);
    WITH(tiled, a.rank = 1);
    WITH(tiled, a.rank = 1, a.nullStrides = true);
    WITH(tiled, a.rank = 6);
    WITH(tiled, a.type = CU_TENSOR_MAP_DATA_TYPE_16U4_ALIGN8B);
    WITH(tiled, a.size[1] = 0);
    WITH(tiled, a.size[3] = 1ull << 32);
    WITH(tiled, a.strideBytes[1] = 0);
    WITH(tiled, a.strideBytes[2] = 1ull << 40);
    WITH(tiled, a.box[1] = 0);
    WITH(tiled, a.box[0] = 256, a.box[1] = 228, a.box[2] = 1);
    WITH(tiled, a.box[0] = 256, a.box[1] = 229, a.box[2] = 1);
    WITH(tiled, a.box[0] = a.box[1] = a.box[2] = 256);
    WITH(tiled, a.steps[0] = 0);
    WITH(tiled, a.steps[1] = 9);
    WITH(tiled, a.interleave = 3);
    WITH(tiled, a.swizzle = CU_TENSOR_MAP_SWIZZLE_128B_ATOM_32B);
    WITH(tiled, a.promotion = 4);
    WITH(tiled, a.fill = 1);
    WITH(tiled, a.fill = 2);
    WITH(im2col, a.rank = 2);
    WITH(im2col, a.lower[0] = -129);
    WITH(im2col, a.upper[1] = -5);
    WITH(im2col, a.channels = 3);
    WITH(im2col, a.pixels = 1024);
    WITH(im2col, a.pixels = 1025);

    MUST(good.im2col());
    byValue<<<1, 1>>>(maps[0], true, out);
    showDevice("a column of pixels", out, 4);
    MUST(good.tiled());
    inStruct<<<1, 1>>>({out, maps[0]});
    showDevice("a box, by a map in a struct", out, 4);

    SHOW(cuTensorMapReplaceAddress(maps, images + 1));
    SHOW(cuTensorMapReplaceAddress(maps, images + 128));
    inMemory<<<1, 1>>>(upload(std::vector<CUtensorMap>{maps[0]}), out);
    showDevice("moved, by a map in global memory", out, 4);
    MUST(cuTensorMapReplaceAddress(maps, images + 64));
    MUST(cudaMemcpyToSymbol(constantMap, maps, sizeof constantMap));
    inMemory<<<1, 1>>>(nullptr, out);
    showDevice("moved, by a map in constant memory", out, 4);

    int *pinned;
    MUST(cudaMallocHost(&pinned, 128 * sizeof(int)));
    for (int i = 0; i < 128; i++) pinned[i] = -i;
    MUST(cuTensorMapReplaceAddress(maps, pinned));
    byValue<<<1, 1>>>(maps[0], false, out);
    showDevice("a box of pinned memory", out, 4);
    SHOW(cudaDeviceSynchronize());
}
