#include "../show.h"

__global__ void append(int *digits, int digit) { *digits = *digits * 10 + digit; }

__global__ void parent(int *digits) {
    append<<<1, 1, 0, cudaStreamTailLaunch>>>(digits, 3);
    append<<<1, 1>>>(digits, 1);
    append<<<1, 1>>>(digits, 2);
    append<<<1, 2000>>>(digits, 9);
    printf("a block of 2000: %s\n", cudaGetErrorName(cudaGetLastError()));
}

__global__ void nest(int *deepest, int depth) {
    *deepest = depth;
    if (depth < 10) nest<<<1, 1>>>(deepest, depth + 1);
}

__global__ void queueMany(int *accepted, int count) {
    for (int i = 0; i < count; i++) {
        append<<<1, 1, 0, cudaStreamTailLaunch>>>(accepted + 1, 0);
        *accepted += cudaGetLastError() == cudaSuccess;
    }
}

__global__ void take(int **block, size_t bytes) {
    *block = (int *)malloc(bytes);
    if (*block) **block = 77;
    printf("malloc(%llu) %s\n", (unsigned long long)bytes, *block ? "succeeds" : "fails");
}

__global__ void release(int **block) {
    printf("it holds %d\n", **block);
    free(*block);
}

int main() {
    TRY(cudaDeviceSetLimit(cudaLimitMallocHeapSize, 32 << 20));
    TRY(cudaDeviceSetLimit(cudaLimitDevRuntimePendingLaunchCount, 4096));
    int *values = allocate<int>(4), **block = allocate<int *>(1), host;
    parent<<<1, 1>>>(values);
    nest<<<1, 1>>>(values + 1, 0);
    queueMany<<<1, 1>>>(values + 2, 2500);
    showDevice("values", values, 4);
    take<<<1, 1>>>(block, 64 << 20);
    take<<<1, 1>>>(block, 16 << 20);
    int *onHeap = download(block, 1)[0];
    TRY(cudaMemcpy(&host, onHeap, 4, cudaMemcpyDeviceToHost));
    TRY(cudaFree(onHeap));
    release<<<1, 1>>>(block);
    SHOW(cudaDeviceSynchronize());
    TRY(cudaDeviceSetLimit(cudaLimitMallocHeapSize, 64 << 20));
    TRY(cudaDeviceSetLimit(cudaLimitDevRuntimePendingLaunchCount, 1024));
}
