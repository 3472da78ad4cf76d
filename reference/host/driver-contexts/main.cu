#include <thread>

#include "../calls.h"

__device__ int counter = 10;

__global__ void advance() { counter++; }

CUcontext current() {
    CUcontext context;
    MUST(cuCtxGetCurrent(&context));
    return context;
}

int advanced() {
    int value = -1;
    advance<<<1, 1>>>();
    MUST(cudaMemcpyFromSymbol(&value, counter, 4));
    return value;
}

void primary() {
    CUcontext context, again;
    CUdeviceptr memory;
    unsigned flags, version;
    int active, value;
    GET(value >= 13000, cuDriverGetVersion(&value));
    SHOW(cuCtxGetCurrent(&context));
    SHOW(cuDeviceGetCount(&value));
    SHOW(cuInit(1));
    SHOW(cuInit(0));
    GET(active, cuDevicePrimaryCtxGetState(0, &flags, &active));
    SHOW(cuDevicePrimaryCtxRelease(0));
    SHOW(cuDevicePrimaryCtxRetain(&context, 1));
    SHOW(cuDevicePrimaryCtxSetFlags(0, CU_CTX_SCHED_YIELD));
    GET(current() == nullptr, cuDevicePrimaryCtxRetain(&context, 0));
    GET(again == context, cuDevicePrimaryCtxRetain(&again, 0));
    GET(100 * active + flags, cuDevicePrimaryCtxGetState(0, &flags, &active));
    SHOW(cuCtxGetDevice(&value));
    SHOW(cuCtxPopCurrent(&again));
    SHOW(cuCtxSetCurrent(context));
    GET(flags, cuCtxGetFlags(&flags));
    SHOW(cuDevicePrimaryCtxSetFlags(0, CU_CTX_SCHED_SPIN));
    GET(flags, cuCtxGetFlags(&flags));
    GET(version, cuCtxGetApiVersion(context, &version));
    SHOW(cuMemAlloc(&memory, 16));
    SHOW(cuCtxDestroy(context));
    SHOW(cuDevicePrimaryCtxRelease(0));
    SHOW(cuMemsetD8(memory, 0, 16));
    SHOW(cuDevicePrimaryCtxRelease(0));
    GET(100 * active + flags, cuDevicePrimaryCtxGetState(0, &flags, &active));
    VALUE(current() == context);
    SHOW(cuMemAlloc(&memory, 16));
    SHOW(cuCtxSynchronize());
    GET(again == context, cuDevicePrimaryCtxRetain(&again, 0));
    SHOW(cuMemAlloc(&memory, 16));
    SHOW(cuDevicePrimaryCtxReset(0));
    GET(active, cuDevicePrimaryCtxGetState(0, &flags, &active));
    SHOW(cuMemAlloc(&memory, 16));
    SHOW(cuDevicePrimaryCtxRelease(0));
}

void stack() {
    CUcontext first, second, popped;
    CUdeviceptr memory;
    CUstream stream;
    CUevent event;
    unsigned flags;
    unsigned long long ids[2];
    size_t bytes;
    MUST(cuInit(0));
    SHOW(cuCtxCreate(&first, nullptr, 3, 0));
    SHOW(cuCtxCreate(&first, nullptr, 0, 1));
    MUST(cuCtxCreate(&first, nullptr, CU_CTX_SCHED_BLOCKING_SYNC, 0));
    GET(flags, cuCtxGetFlags(&flags));
    MUST(cuMemAlloc(&memory, 16));
    MUST(cuStreamCreate(&stream, 0));
    MUST(cuCtxSetLimit(CU_LIMIT_STACK_SIZE, 2048));
    MUST(cuCtxCreate(&second, nullptr, 0, 0));
    GET(bytes, cuCtxGetLimit(&bytes, CU_LIMIT_STACK_SIZE));
    MUST(cuCtxGetId(first, ids));
    GET(ids[0] != ids[1], cuCtxGetId(nullptr, ids + 1));
    GET(popped == first, cuStreamGetCtx(stream, &popped));
    GET(popped == second, cuStreamGetCtx(nullptr, &popped));
    GET(popped == first, cuPointerGetAttribute(&popped, CU_POINTER_ATTRIBUTE_CONTEXT, memory));
    SHOW(cuMemcpyHtoD(memory, ids, 16));
    MUST(cuEventCreate(&event, 0));
    SHOW(cuEventRecord(event, stream));
    SHOW(cuStreamWaitEvent(stream, event, 0));
    SHOW(cuStreamSynchronize(stream));
    SHOW(cuCtxPushCurrent(nullptr));
    SHOW(cuCtxPushCurrent(first));
    GET(popped == first && current() == second, cuCtxPopCurrent(&popped));
    GET(current() == first, cuCtxSetCurrent(nullptr));
    GET(current() == second, cuCtxSetCurrent(second));
    GET(current() == nullptr, cuCtxPopCurrent(nullptr));
    SHOW(cuMemFree(memory));
    SHOW(cuStreamQuery(stream));
    SHOW(cuStreamQuery(nullptr));
    MUST(cuCtxPushCurrent(first));
    std::thread([=] {
        VALUE(current() == nullptr);
        SHOW(cuCtxDestroy(first));
    }).join();
    SHOW(cuCtxSynchronize());
    SHOW(cuMemAlloc(&memory, 16));
    SHOW(cuCtxPopCurrent(&popped));
    SHOW(cuCtxDestroy(nullptr));
    SHOW(cuCtxDestroy(second));
}

void mixed() {
    CUcontext own, primary;
    CUfunction function;
    CUdeviceptr memory;
    unsigned flags;
    int active, value;
    MUST(cudaGetDeviceCount(&value));
    MUST(cudaGetDevice(&value));
    GET(active, cuDevicePrimaryCtxGetState(0, &flags, &active));
    VALUE(current() == nullptr);
    MUST(cudaSetDevice(0));
    GET(100 * active + flags, cuDevicePrimaryCtxGetState(0, &flags, &active));
    GET(primary == current(), cuDevicePrimaryCtxRetain(&primary, 0));
    MUST(cuDevicePrimaryCtxRelease(0));
    VALUE(advanced());
    MUST(cudaGetFuncBySymbol(&function, (void *)advance));
    SHOW(cuLaunchKernel(function, 1, 1, 1, 1, 1, 1, 0, nullptr, nullptr, nullptr));
    VALUE(advanced());
    MUST(cuMemAlloc(&memory, 16));
    TRY(cudaFree((void *)memory));
    SHOW(cuMemFree(memory));
    SHOW(cudaGetLastError());
    MUST(cuCtxCreate(&own, nullptr, 0, 0));
    VALUE(advanced());
    VALUE(current() == own);
    SHOW(cuLaunchKernel(function, 1, 1, 1, 1, 1, 1, 0, nullptr, nullptr, nullptr));
    GET(current() == primary, cudaSetDevice(0));
    VALUE(advanced());
    MUST(cuCtxDestroy(own));
    MUST(cudaDeviceReset());
    GET(active, cuDevicePrimaryCtxGetState(0, &flags, &active));
    VALUE(current() == primary);
    SHOW(cuMemAlloc(&memory, 16));
    VALUE(advanced());
    MUST(cuDevicePrimaryCtxReset(0));
    VALUE(advanced());
}

void entryPoints() {
    void *found;
    CUdriverProcAddressQueryResult status;
    cudaDriverEntryPointQueryResult result;
    GET(found == (void *)cuInit, cuGetProcAddress("cuInit", &found, 13000, 0, &status));
    GET(found == (void *)cuMemAlloc, cuGetProcAddress("cuMemAlloc", &found, 13000, 0, &status));
    GET(found == (void *)cuMemcpy, cuGetProcAddress("cuMemcpy", &found, 12000, CU_GET_PROC_ADDRESS_PER_THREAD_DEFAULT_STREAM, &status));
    GET(found == (void *)cuCtxCreate, cuGetProcAddress("cuCtxCreate", &found, 13000, 0, &status));
    GET(found == (void *)cuCtxCreate, cuGetProcAddress("cuCtxCreate", &found, 11000, 0, nullptr));
    GET(10 * status + !found, cuGetProcAddress("cuMemAlloc_v2", &found, 13000, 0, &status));
    GET(10 * status + !found, cuGetProcAddress("cuNothing", &found, 13000, 0, &status));
    GET(10 * status + !found, cuGetProcAddress("cuMemAllocAsync", &found, 10000, 0, &status));
    GET(10 * status + !found, cuGetProcAddress("cuInit", &found, 99000, 0, &status));
    GET(10 * status + !found, cuGetProcAddress("cuInit", &found, 13000, 64, &status));
    GET(10 * result + !found, cudaGetDriverEntryPointByVersion("cuNothing", &found, 13000, 0, &result));
    GET(found == (void *)cuMemFree, cudaGetDriverEntryPointByVersion("cuMemFree", &found, 12000, 0, &result));
}

int main() {
    apart("primary", primary);
    apart("stack", stack);
    apart("mixed", mixed);
    apart("entry points", entryPoints);
}
