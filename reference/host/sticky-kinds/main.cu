#include "../calls.h"

__device__ int symbol = 5;

__global__ void store(int *target) { *target = 1; }

__global__ void trap() { __trap(); }

__global__ void breakpoint() { __brkpt(); }

__global__ void storeShared(int *out, int offset) {
    __shared__ int words[64];
    *(volatile int *)((char *)words + offset) = 1;
    *out = ((volatile int *)words)[threadIdx.x];
}

__global__ void storeLocal(int *out, int index) {
    volatile int words[16];
    words[index] = 1;
    *out = words[threadIdx.x];
}

__device__ __noinline__ int descend(int depth) {
    volatile int frame[32];
    frame[depth % 32] = depth;
    return depth == 0 ? 0 : descend(depth - 1) + frame[depth % 32];
}

__global__ void recurse(int *out, int depth) { *out = descend(depth); }

__global__ void printThenTrap() {
    printf("before the trap\n");
    __trap();
}

void CUDART_CB hostFunction(void *) { printf("the host function runs\n"); }

void CUDART_CB callback(cudaStream_t, cudaError_t status, void *) { printf("the callback gets %s\n", cudaGetErrorName(status)); }

void CUDART_CB linger(void *) { usleep(200000); }

#define FAULT(...) apart(#__VA_ARGS__, [] { int *x = allocate<int>(4); (void)x; __VA_ARGS__; SHOW(cudaDeviceSynchronize()); })

void afterwards() {
    int *x = allocate<int>(4), *pinned, *other, value;
    size_t bytes, total;
    unsigned flags;
    float milliseconds;
    cudaStream_t stream;
    cudaEvent_t event;
    cudaGraph_t graph;
    cudaDeviceProp properties;
    cudaFuncAttributes function;
    cudaPointerAttributes pointer;
    cudaMemPool_t pool;
    cudaStreamCaptureStatus status;
    CUcontext context;
    MUST(cudaMallocHost(&pinned, 16));
    MUST(cudaStreamCreate(&stream));
    MUST(cudaEventCreate(&event));
    MUST(cudaEventRecord(event, stream));
    store<<<1, 1, 0, stream>>>(x);
    MUST(cudaLaunchHostFunc(stream, linger, nullptr));
    store<<<1, 1, 0, stream>>>(nullptr);
    MUST(cudaLaunchHostFunc(stream, hostFunction, nullptr));
    MUST(cudaStreamAddCallback(stream, callback, nullptr, 0));
    cudaError_t first = cudaStreamSynchronize(stream);
    usleep(300000);
    SHOW(first);
    TRY(cudaPeekAtLastError());
    TRY(cudaPeekAtLastError());
    TRY(cudaStreamQuery(stream));
    TRY(cudaEventQuery(event));
    TRY(cudaEventSynchronize(event));
    TRY(cudaEventElapsedTime(&milliseconds, event, event));
    TRY(cudaMalloc(&other, 16));
    TRY(cudaMallocHost(&other, 16));
    TRY(cudaMallocManaged(&other, 16));
    TRY(cudaMallocAsync(&other, 16, stream));
    TRY(cudaMemcpy(pinned, pinned + 1, 4, cudaMemcpyHostToHost));
    TRY(cudaMemcpy(x, pinned, 0, cudaMemcpyHostToDevice));
    TRY(cudaMemcpyFromSymbol(&value, symbol, 4));
    TRY(cudaMemGetInfo(&bytes, &total));
    TRY(cudaGetDevice(&value));
    TRY(cudaGetDeviceFlags(&flags));
    TRY(cudaGetDeviceProperties(&properties, 0));
    TRY(cudaDeviceGetAttribute(&value, cudaDevAttrWarpSize, 0));
    TRY(cudaDeviceGetLimit(&bytes, cudaLimitStackSize));
    TRY(cudaDeviceGetStreamPriorityRange(&value, &value));
    TRY(cudaDeviceGetDefaultMemPool(&pool, 0));
    TRY(cudaFuncGetAttributes(&function, store));
    TRY(cudaPointerGetAttributes(&pointer, x));
    TRY(cudaStreamGetFlags(stream, &flags));
    TRY(cudaStreamIsCapturing(stream, &status));
    TRY(cudaGraphCreate(&graph, 0));
    TRY(cudaFree(nullptr));
    TRY(cudaFreeHost(pinned));
    TRY(cudaEventDestroy(event));
    TRY(cudaStreamDestroy(stream));
    SHOW(cuCtxGetCurrent(&context));
    SHOW(cuCtxGetDevice(&value));
    SHOW(cuCtxSynchronize());
    SHOW(cudaDeviceSynchronize());
    SHOW(cudaDeviceReset());
    TRY(cudaPeekAtLastError());
    TRY(cudaDeviceSynchronize());
    TRY(cudaMalloc(&other, 16));
    TRY(cudaSetDevice(0));
    GET(value, cudaMemcpyFromSymbol(&value, symbol, 4));
    TRY(cudaGetDeviceCount(&value));
    SHOW(cuCtxCreate(&context, nullptr, 0, 0));
}

int main() {
    FAULT(store<<<1, 1>>>((int *)((char *)x + 1)));
    FAULT(store<<<1, 1>>>(x + (1ll << 36)));
    FAULT(trap<<<1, 1>>>());
    FAULT(breakpoint<<<1, 1>>>());
    FAULT(storeShared<<<1, 1>>>(x, 2));
    FAULT(storeShared<<<1, 1>>>(x, 256));
    FAULT(storeShared<<<1, 1>>>(x, 4096));
    FAULT(storeShared<<<1, 1>>>(x, 1 << 20));
    FAULT(storeLocal<<<1, 1>>>(x, 1 << 20));
    FAULT(recurse<<<1, 1>>>(x, 3));
    FAULT(cudaDeviceSetLimit(cudaLimitStackSize, 32768); recurse<<<1, 1>>>(x, 100));
    FAULT(recurse<<<1, 1>>>(x, 100000));
    FAULT(printThenTrap<<<1, 1>>>());
    apart("afterwards", afterwards);
}
