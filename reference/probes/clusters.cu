// How many clusters an H100 holds, and how fast it starts them. A size of 0 is a launch without clusters.
// nvcc -arch=sm_90 clusters.cu
#include <algorithm>
#include <map>

#include "../host/show.h"

struct Stay { long long start, end; unsigned sm; };

// Stays for some cycles. With `onlyFirst`, a cluster's other blocks stay for a tenth of them.
__global__ void stay(Stay *stays, int cycles, bool onlyFirst) {
    long long start = clock64();
    if (onlyFirst && __clusterRelativeBlockRank() > 0) cycles /= 10;
    while (clock64() - start < cycles) {}
    unsigned sm;
    asm volatile("mov.u32 %0, %%smid;" : "=r"(sm));
    if (threadIdx.x == 0) stays[blockIdx.x] = {start, clock64(), sm};
}

__global__ void nothing() {}

struct Config : cudaLaunchConfig_t {
    cudaLaunchAttribute list[2] = {};
    Config(int blocks, int threads, size_t bytes, unsigned size, int policy = 0)
        : cudaLaunchConfig_t{dim3(blocks), dim3(threads), bytes, 0, list, size ? 2u : 0u} {
        list[0].id = cudaLaunchAttributeClusterDimension;
        list[0].val.clusterDim = {size, 1, 1};
        list[1].id = cudaLaunchAttributeClusterSchedulingPolicyPreference;
        list[1].val.clusterSchedulingPolicyPreference = (cudaClusterSchedulingPolicy)policy;
    }
};

std::vector<Stay> run(const Config &config, int cycles, bool onlyFirst = false) {
    static Stay *stays = allocate<Stay>(1 << 16);
    for (int i = 0; i < 2; i++) MUST(cudaLaunchKernelEx(&config, stay, stays, cycles, onlyFirst));
    return download(stays, config.gridDim.x);
}

std::map<unsigned, std::vector<Stay>> bySm(std::vector<Stay> stays) {
    std::sort(stays.begin(), stays.end(), [](auto &a, auto &b) { return a.start < b.start; });
    std::map<unsigned, std::vector<Stay>> sms;
    for (Stay &one : stays) sms[one.sm].push_back(one);
    return sms;
}

// The cycles from a block's end to the next start on its SM, at one block an SM.
void showGaps(unsigned size, int threads, bool onlyFirst) {
    std::vector<long long> gaps;
    for (auto &[sm, stays] : bySm(run(Config(1920, threads, 128 << 10, size), 20000, onlyFirst)))
        for (size_t i = 1; i < stays.size(); i++) gaps.push_back(stays[i].start - stays[i - 1].end);
    std::sort(gaps.begin(), gaps.end());
    printf("  size %2u, %4d threads: deciles", size, threads);
    for (int i = 0; i < 10; i++) printf(" %lld", gaps[gaps.size() * i / 10]);
    printf("\n");
}

float milliseconds(const Config &config) {
    cudaEvent_t from, to;
    MUST(cudaEventCreate(&from));
    MUST(cudaEventCreate(&to));
    float least = 1e9, time;
    for (int i = 0; i < 3; i++) {
        MUST(cudaEventRecord(from));
        MUST(cudaLaunchKernelEx(&config, nothing));
        MUST(cudaEventRecord(to));
        MUST(cudaEventSynchronize(to));
        MUST(cudaEventElapsedTime(&time, from, to));
        least = std::min(least, time);
    }
    return least;
}

int main() {
    for (const void *kernel : {(void *)stay, (void *)nothing}) {
        MUST(cudaFuncSetAttribute(kernel, cudaFuncAttributeNonPortableClusterSizeAllowed, 1));
        MUST(cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, 128 << 10));
    }
    const char *policies[] = {"default", "spread", "load balancing"};
    for (int policy = 0; policy < 3; policy++) {
        printf("active clusters of 1 to 16 blocks, %s\n", policies[policy]);
        for (int threads : {0, 1024, 640, 32}) {
            printf("  %2d blocks an SM:", threads ? std::min(2048 / threads, 32) : 1);
            for (unsigned size = 1; size <= 16; size++) {
                int clusters;
                Config config(size, threads ? threads : 32, threads ? 0 : 128 << 10, size, policy);
                MUST(cudaOccupancyMaxActiveClusters(&clusters, stay, &config));
                printf(" %d", clusters);
            }
            printf("\n");
        }
        for (unsigned size : {0, 1, 2, 4, 16}) {
            std::vector<Stay> stays = run(Config(9600, 32, 0, size, policy), 100000);
            int most = 0, shared = 0;
            for (auto &[sm, own] : bySm(stays))
                most = std::max<int>(most, std::count_if(own.begin(), own.end(), [first = own[0]](auto &one) { return one.start < first.end; }));
            for (size_t i = 0; size && i < stays.size(); i++)
                for (size_t j = i - i % size; j < i; j++) shared += stays[i].sm == stays[j].sm;
            printf("  size %2u: at most %d blocks on an SM; %d pairs of a cluster's blocks on one SM\n", size, most, shared);
        }
    }
    printf("cycles from a block's end to the next start\n");
    for (int threads : {32, 256})
        for (unsigned size : {0, 1, 2, 4, 8, 16}) showGaps(size, threads, false);
    printf("the same, where only a cluster's first block stays long\n");
    for (unsigned size : {2, 4}) showGaps(size, 32, true);
    printf("ns for each empty block, in clusters of 0 1 2 3 4 8 16\n");
    for (int threads : {32, 128, 256, 1024, 0}) {
        printf(threads ? "  %4d threads:" : "  one an SM:   ", threads);
        for (unsigned size : {0, 1, 2, 3, 4, 8, 16}) {
            auto of = [&](int blocks) { return milliseconds(Config(blocks, threads ? threads : 32, threads ? 0 : 128 << 10, size)); };
            printf(" %.3f", (of(960000) - of(480000)) * 1e6 / 480000);
        }
        printf("\n");
    }
}
