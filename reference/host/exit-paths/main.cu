#include "../calls.h"

__global__ void say(int number) { printf("kernel %d\n", number); }

__global__ void store(int *target) { *target = 1; }

struct Holder {
    int *values = nullptr;
    ~Holder() {
        if (values) SHOW(cudaFree(values));
    }
} holder;

void freeLate() { SHOW(cudaFree(nullptr)); }

void forked() {
    int *x = allocate<int>(4), count;
    apart("a child of a process that uses CUDA", [=] {
        int *y, count;
        TRY(cudaMalloc(&y, 16));
        TRY(cudaMemset(x, 1, 16));
        store<<<1, 1>>>(x);
        TRY(cudaGetLastError());
        TRY(cudaDeviceSynchronize());
        TRY(cudaGetDeviceCount(&count));
        SHOW(cuInit(0));
        SHOW(cuDeviceGetCount(&count));
        SHOW(cuCtxSynchronize());
    });
    GET(count, cudaGetDeviceCount(&count));
    showDevice("the parent goes on", x, 4);
}

int main() {
    apart("exit with no wait", [] { say<<<1, 1>>>(1); printf("host\n"); });
    apart("exit after the kernel has ended", [] { say<<<1, 1>>>(2); usleep(1000000); });
    apart("reset", [] { say<<<1, 1>>>(3); SHOW(cudaDeviceReset()); });
    apart("_exit", [] { say<<<1, 1>>>(4); cudaDeviceSynchronize(); fflush(stdout); _exit(4); });
    apart("a fault that nobody asks about", [] { store<<<1, 1>>>(nullptr); });
    apart("a destructor of a global", [] { holder.values = allocate<int>(4); });
    apart("an exit handler from before the first call", [] { atexit(freeLate); cudaFree(nullptr); });
    apart("an exit handler from after it", [] { cudaFree(nullptr); atexit(freeLate); });
    apart("fork", forked);
}
