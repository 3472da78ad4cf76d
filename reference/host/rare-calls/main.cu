// The environment's switches, bytes that are no text, an aligned malloc, and calls that few programs make.
#include "../calls.h"

__global__ void say(int value) { printf("kernel %d\n", value); }

__global__ void store(int *word) { *word = 1; }

__global__ void spell() {
    for (const char *next = "na\xc3\xafve \xe2\x82\xac\n"; *next; next++) printf("%c", *next);
}

__global__ void allocateAligned() {
    for (size_t alignment = 1; alignment <= 8192; alignment *= 8) {
        void *small = malloc(24), *block = __nv_aligned_device_malloc(100, alignment);
        printf("aligned to %d: %d\n", (int)alignment, block && (size_t)block % alignment == 0);
        free(block);
        free(small);
    }
}

static void showDevices(const char *visible) {
    apart(visible, [=] {
        setenv("CUDA_VISIBLE_DEVICES", visible, 1);
        int count = -1;
        TRY(cudaGetDeviceCount(&count));
        VALUE(count);
        TRY(cudaSetDevice(0));
        SHOW(cuInit(0));
        GET(count, cuDeviceGetCount(&count));
    });
}

static void drawGraph() {
    int *words = allocate<int>(8), *pinned;
    MUST(cudaMallocHost(&pinned, 32));
    cudaStream_t stream;
    MUST(cudaStreamCreate(&stream));
    cudaGraph_t graph;
    MUST(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    MUST(cudaMemsetAsync(words, 3, 32, stream));
    store<<<1, 1, 0, stream>>>(words);
    MUST(cudaMemcpyAsync(pinned, words, 32, cudaMemcpyDeviceToHost, stream));
    MUST(cudaStreamEndCapture(stream, &graph));
    char path[] = "/tmp/graph-XXXXXX", line[200];
    FILE *file = fdopen(mkstemp(path), "r");
    TRY(cudaGraphDebugDotPrint(graph, path, 0));
    int edges = 0;
    while (fgets(line, sizeof line, file)) edges += strstr(line, "->") != nullptr;
    VALUE(edges);
    unlink(path);
    TRY(cudaGraphDebugDotPrint(graph, "/no/such/folder/graph.dot", 0));
}

int main() {
    for (const char *visible : {"", "-1", "0", "9", "0,9", "9,0", "0,0", "none"}) showDevices(visible);
    apart("blocking launches", [] {
        setenv("CUDA_LAUNCH_BLOCKING", "1", 1);
        say<<<1, 1>>>(1);
        printf("host\n");
        TRY(cudaStreamQuery(0));
        store<<<1, 1>>>(nullptr);
        SHOW(cudaGetLastError());
    });
    spell<<<1, 1>>>();
    allocateAligned<<<1, 1>>>();
    MUST(cudaDeviceSynchronize());
    drawGraph();
    int supported;
    GET(supported, cuDeviceGetExecAffinitySupport(&supported, CU_EXEC_AFFINITY_TYPE_SM_COUNT, 0));
    TRY(cudaDeviceFlushGPUDirectRDMAWrites(cudaFlushGPUDirectRDMAWritesTargetCurrentDevice, cudaFlushGPUDirectRDMAWritesToOwner));
    cudaAtomicOperation operations[] = {cudaAtomicOperationIntegerAdd, cudaAtomicOperationCAS};
    unsigned able[] = {9, 9};
    GET(able[1], cudaDeviceGetHostAtomicCapabilities(able, operations, 2, 0));
    CUdevResource resource;
    GET(resource.sm.smCount, cuDeviceGetDevResource(0, &resource, CU_DEV_RESOURCE_TYPE_SM));
    VALUE(resource.sm.minSmPartitionSize);
    VALUE(resource.sm.smCoscheduledAlignment);
}
