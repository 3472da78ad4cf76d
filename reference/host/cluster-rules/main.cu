#include <cooperative_groups.h>

#include "../show.h"

// The grid's width, the cluster's shape, and whether there are explicit clusters.
__device__ int seen[5];

__device__ void report() {
    if (threadIdx.x + blockIdx.x + blockIdx.y + blockIdx.z) return;
    dim3 size = __clusterDim();
    seen[0] = gridDim.x, seen[1] = size.x, seen[2] = size.y, seen[3] = size.z;
    seen[4] = __clusterDimIsSpecified();
}

__global__ void plain() { report(); }
__global__ void attributed() { report(); }
__global__ void large() { report(); }
__global__ void __cluster_dims__(2, 1, 1) pairs() { report(); }
__global__ void __cluster_dims__(16, 1, 1) sixteens() { report(); }
__global__ void __cluster_dims__() unsized() { report(); }
__global__ void __launch_bounds__(128, 1, 4) bounded() { report(); }
__global__ void __block_size__((32, 1, 1), (2, 1, 1)) counted() { report(); }

// Launches one of the others from the device.
__global__ void parent(int which, int blocks, int *error) {
    if (which == 0) plain<<<blocks, 32>>>();
    if (which == 1) pairs<<<blocks, 32>>>();
    if (which == 2) sixteens<<<blocks, 32>>>();
    if (which == 3) unsized<<<blocks, 32>>>();
    if (blockIdx.x == 0) *error = cudaGetLastError();
}

struct Config : cudaLaunchConfig_t {
    cudaLaunchAttribute list[3] = {};

    Config(dim3 grid, int threads = 32, size_t bytes = 0) : cudaLaunchConfig_t{grid, dim3(threads), bytes, 0, list, 0} {}

    cudaLaunchAttributeValue &add(cudaLaunchAttributeID id) { return list[numAttrs].id = id, list[numAttrs++].val; }
    Config *only() { return this; }
    Config *in(unsigned x, unsigned y = 1, unsigned z = 1) { return add(cudaLaunchAttributeClusterDimension).clusterDim = {x, y, z}, this; }
    Config *cooperative() { return add(cudaLaunchAttributeCooperative).cooperative = 1, this; }
    Config *policy(int policy) {
        add(cudaLaunchAttributeClusterSchedulingPolicyPreference).clusterSchedulingPolicyPreference = (cudaClusterSchedulingPolicy)policy;
        return this;
    }
};

void showLaunch(const char *call, cudaError_t result) {
    cudaGetLastError();
    int values[5] = {};
    MUST(cudaDeviceSynchronize());
    MUST(cudaMemcpyFromSymbol(values, seen, sizeof values));
    printf("%s -> %s: grid %d, cluster %d %d %d, explicit %d\n", call, cudaGetErrorName(result), values[0], values[1], values[2], values[3], values[4]);
    memset(values, 0, sizeof values);
    MUST(cudaMemcpyToSymbol(seen, values, sizeof values));
}

template <class Query> void showAnswer(const char *call, Query query) {
    int answer = -1;
    cudaError_t result = query(&answer);
    cudaGetLastError();
    printf("%s -> %s: %d\n", call, cudaGetErrorName(result), answer);
}

#define LAUNCH(kernel, ...) showLaunch("launch " #kernel ", " #__VA_ARGS__, cudaLaunchKernelEx(__VA_ARGS__, kernel))
#define ACTIVE(kernel, ...) showAnswer("active " #kernel ", " #__VA_ARGS__, [&](int *n) { return cudaOccupancyMaxActiveClusters(n, kernel, __VA_ARGS__); })
#define LARGEST(kernel, ...) showAnswer("largest " #kernel ", " #__VA_ARGS__, [&](int *n) { return cudaOccupancyMaxPotentialClusterSize(n, kernel, __VA_ARGS__); })
#define SET(kernel, attribute, value) TRY(cudaFuncSetAttribute(kernel, cudaFuncAttribute##attribute, value))
#define ATTRIBUTES(kernel) showAttributes(#kernel, kernel)

void showAttributes(const char *name, void (*kernel)()) {
    cudaFuncAttributes a;
    MUST(cudaFuncGetAttributes(&a, kernel));
    int blocks = -1;
    cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, kernel, 32, 0);
    printf("%s: must be set %d, required %d %d %d, policy %d, non-portable %d, %d blocks an SM\n", name, a.clusterDimMustBeSet, a.requiredClusterWidth,
           a.requiredClusterHeight, a.requiredClusterDepth, a.clusterSchedulingPolicyPreference, a.nonPortableClusterSizeAllowed, blocks);
}

void launches() {
    for (auto kernel : {plain, pairs, sixteens, unsized, bounded, counted}) ATTRIBUTES(kernel);
    LAUNCH(plain, Config(8).only());
    LAUNCH(plain, Config(8).in(1));
    LAUNCH(plain, Config(8).in(0, 0, 0));
    LAUNCH(plain, Config(8).in(2, 0, 0));
    LAUNCH(plain, Config(8).in(0, 1, 1));
    LAUNCH(plain, Config(dim3(4, 2, 2)).in(2, 2, 2));
    LAUNCH(plain, Config(dim3(4, 3)).in(2, 2));
    LAUNCH(plain, Config(dim3(3, 3)).in(3, 3));
    LAUNCH(plain, Config(8, 2048).in(3));
    LAUNCH(plain, Config(8, 32, 1 << 20).in(3));
    LAUNCH(plain, Config(8).in(2)->policy(2));
    LAUNCH(plain, Config(8).in(2)->policy(3));
    LAUNCH(pairs, Config(8).in(1));
    LAUNCH(pairs, Config(8).in(0, 0, 0));
    LAUNCH(pairs, Config(dim3(2, 2)).in(1, 2));
    LAUNCH(sixteens, Config(16).only());
    SET(sixteens, NonPortableClusterSizeAllowed, 1);
    LAUNCH(sixteens, Config(16).only());
    LAUNCH(unsized, Config(8).only());
    LAUNCH(unsized, Config(8).in(1));
    LAUNCH(unsized, Config(8).in(4));
    LAUNCH(bounded, Config(8).only());
    LAUNCH(bounded, Config(8).in(4));
    LAUNCH(bounded, Config(8).in(8));
    LAUNCH(counted, Config(3, 1).only());
    LAUNCH(counted, Config(3, 32).only());
    LAUNCH(counted, Config(3, 64).only());
    LAUNCH(counted, Config(3, 1).in(2));
    LAUNCH(counted, Config(4, 1).in(4));
    LAUNCH(plain, Config(8).in(4)->cooperative());
    LAUNCH(plain, Config(200, 1024).in(8)->cooperative());
    LAUNCH(plain, Config(264, 1024).in(8)->cooperative());
    LAUNCH(plain, Config(272, 1024).in(8)->cooperative());
    LAUNCH(plain, Config(2000).in(2)->cooperative());
    LAUNCH(plain, Config(2000).in(1)->cooperative());
    LAUNCH(pairs, Config(8).cooperative());
}

void functionAttributes() {
    SET(pairs, RequiredClusterWidth, 2);
    SET(pairs, RequiredClusterWidth, 4);
    SET(attributed, ClusterDimMustBeSet, 1);
    SET(attributed, RequiredClusterWidth, -1);
    SET(attributed, RequiredClusterWidth, 4);
    ATTRIBUTES(attributed);
    LAUNCH(attributed, Config(8).only());
    SET(attributed, RequiredClusterHeight, 1);
    SET(attributed, RequiredClusterDepth, 1);
    ATTRIBUTES(attributed);
    LAUNCH(attributed, Config(8).only());
    LAUNCH(attributed, Config(8).in(4));
    LAUNCH(attributed, Config(8).in(2));
    LAUNCH(attributed, Config(6).only());
    ACTIVE(attributed, Config(8).only());
    LARGEST(attributed, Config(8).only());
    SET(attributed, RequiredClusterWidth, 64);
    SET(attributed, RequiredClusterWidth, 0);
    SET(attributed, RequiredClusterHeight, 0);
    SET(attributed, RequiredClusterDepth, 0);
    LAUNCH(attributed, Config(8).only());
    SET(large, NonPortableClusterSizeAllowed, 1);
    SET(large, MaxDynamicSharedMemorySize, 200000);
    LAUNCH(large, Config(12).in(12));
    LAUNCH(large, Config(17).in(17));
    LAUNCH(large, Config(dim3(1, 1, 16)).in(1, 1, 16));
}

// The numbers of clusters are those of a card whose GPCs the h100 preset describes.
void occupancy() {
    ACTIVE(plain, Config(8).only());
    ACTIVE(plain, Config(8).in(0, 0, 0));
    ACTIVE(plain, Config(8).in(1));
    ACTIVE(plain, Config(8).in(2));
    ACTIVE(plain, Config(8).in(3));
    ACTIVE(plain, Config(0).in(2));
    ACTIVE(plain, Config(8, 0).in(2));
    ACTIVE(plain, Config(8, 2048).in(2));
    ACTIVE(plain, Config(8, 32, 100000).in(2));
    ACTIVE(plain, Config(16).in(16));
    ACTIVE(large, Config(16, 32, 200000).in(16));
    ACTIVE(large, Config(32).in(32));
    ACTIVE(pairs, Config(8).in(4));
    ACTIVE(bounded, Config(8).in(8));
    ACTIVE(bounded, Config(8, 256).in(2));
    ACTIVE(unsized, Config(8).only());
    ACTIVE(counted, Config(3, 1).only());
    LARGEST(plain, Config(8).only());
    LARGEST(plain, Config(3).only());
    LARGEST(plain, Config(0).only());
    LARGEST(plain, Config(8).in(2));
    LARGEST(plain, Config(8).in(3));
    LARGEST(plain, Config(8, 0).only());
    LARGEST(plain, Config(8, 2048).only());
    LARGEST(plain, Config(8, 32, 100000).only());
    LARGEST(large, Config(8).only());
    LARGEST(large, Config(8, 1024, 200000).only());
    LARGEST(pairs, Config(8).only());
    LARGEST(sixteens, Config(16).only());
    LARGEST(bounded, Config(8).only());
    LARGEST(unsized, Config(8).only());
}

void showNode(cudaGraph_t graph, cudaGraphNode_t node) {
    cudaKernelNodeAttrValue value = {};
    MUST(cudaGraphKernelNodeGetAttribute(node, cudaLaunchAttributeClusterDimension, &value));
    cudaKernelNodeParams parameters;
    MUST(cudaGraphKernelNodeGetParams(node, &parameters));
    printf("node: grid %u, cluster %u %u %u\n", parameters.gridDim.x, value.clusterDim.x, value.clusterDim.y, value.clusterDim.z);
    cudaGraphExec_t run;
    cudaError_t result = cudaGraphInstantiate(&run, graph);
    showLaunch("  graph", result == cudaSuccess ? cudaGraphLaunch(run, 0) : result);
}

void graphs() {
    cudaGraph_t captured, built, required;
    cudaGraphNode_t first, second, third;
    size_t one = 1;
    Config config(8);
    MUST(cudaStreamCreate(&config.stream));
    MUST(cudaStreamBeginCapture(config.stream, cudaStreamCaptureModeGlobal));
    MUST(cudaLaunchKernelEx(config.in(4), plain));
    MUST(cudaStreamEndCapture(config.stream, &captured));
    MUST(cudaGraphGetNodes(captured, &first, &one));
    showNode(captured, first);
    cudaKernelNodeParams parameters = {(void *)plain, dim3(12), dim3(32)};
    TRY(cudaGraphKernelNodeSetParams(first, &parameters));
    showNode(captured, first);

    MUST(cudaGraphCreate(&built, 0));
    MUST(cudaGraphAddKernelNode(&second, built, nullptr, 0, &parameters));
    showNode(built, second);
    for (unsigned width : {3, 5, 0}) {
        cudaKernelNodeAttrValue value = {};
        value.clusterDim = {width, width > 0, width > 0};
        TRY(cudaGraphKernelNodeSetAttribute(second, cudaLaunchAttributeClusterDimension, &value));
        showNode(built, second);
    }
    TRY(cudaGraphKernelNodeCopyAttributes(second, first));
    showNode(built, second);
    parameters.gridDim = dim3(6);
    TRY(cudaGraphKernelNodeSetParams(second, &parameters));
    showNode(built, second);

    MUST(cudaGraphCreate(&required, 0));
    parameters.func = (void *)pairs;
    MUST(cudaGraphAddKernelNode(&third, required, nullptr, 0, &parameters));
    showNode(required, third);
    parameters.func = (void *)unsized;
    TRY(cudaGraphAddKernelNode(&third, required, nullptr, 0, &parameters));
}

void child(const char *name, int which, int blocks, unsigned parentCluster) {
    int *error = allocate<int>(1);
    Config config(max(parentCluster, 1));
    config.blockDim = 1;
    MUST(cudaLaunchKernelEx(parentCluster ? config.in(parentCluster) : &config, parent, which, blocks, error));
    showLaunch(name, (cudaError_t)download(error, 1)[0]);
}

int main() {
    setvbuf(stdout, nullptr, _IOLBF, 0);
    launches();
    functionAttributes();
    occupancy();
    graphs();
    child("child plain, 4 blocks, of a parent in clusters", 0, 4, 2);
    child("child pairs, 4 blocks", 1, 4, 0);
    child("child pairs, 3 blocks", 1, 3, 0);
    child("child sixteens", 2, 16, 0);
    child("child unsized", 3, 4, 0);
}
