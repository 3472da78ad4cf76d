#include "../calls.h"

__global__ void add(int *value, int amount) { *value += amount; }

// Answers each number that the host writes with its square.
__global__ void echo(volatile int *words, int rounds) {
    for (int round = 1; round <= rounds; round++) {
        for (int tries = 0; tries < 5000000 && words[0] != round; tries++) {}
        words[2] = words[0] * words[0];
        __threadfence_system();
        words[1] = round;
    }
}

int *x;
cudaStream_t stream;

void CUDART_CB callsCuda(void *) {
    int value, *other;
    TRY(cudaGetDeviceCount(&value));
    TRY(cudaGetDevice(&value));
    TRY(cudaMalloc(&other, 4));
    TRY(cudaMemsetAsync(x, 0, 4, stream));
    TRY(cudaStreamQuery(stream));
    add<<<1, 1, 0, stream>>>(x, 1);
    TRY(cudaGetLastError());
}

void CUDART_CB raise(void *flag) { *(volatile int *)flag = 1; }

bool becomes(volatile int *word, int value) {
    for (int tries = 0; tries < 20000 && *word != value; tries++) usleep(500);
    return *word == value;
}

void polled() {
    int *words;
    MUST(cudaHostAlloc(&words, 16, cudaHostAllocMapped));
    memset(words, 0, 16);
    echo<<<1, 1, 0, stream>>>(words, 3);
    for (int round = 1; round <= 3; round++) {
        *(volatile int *)words = round;
        bool answered = becomes(words + 1, round);
        printf("answered %d with %d\n", answered, words[2]);
    }
    MUST(cudaStreamSynchronize(stream));
    MUST(cudaLaunchHostFunc(stream, raise, words + 3));
    VALUE(becomes(words + 3, 1));
    add<<<1, 1, 0, stream>>>(x, 41);
    MUST(cudaMemcpyAsync(words, x, 4, cudaMemcpyDeviceToHost, stream));
    VALUE(becomes(words, 41));
    MUST(cudaStreamSynchronize(stream));
}

void arguments() {
    cudaEvent_t event, other;
    unsigned flags;
    int value, *memory;
    float milliseconds;
    unsigned long long ids[2];
    TRY(cudaStreamDestroy(nullptr));
    TRY(cudaStreamDestroy(cudaStreamLegacy));
    TRY(cudaStreamDestroy(cudaStreamPerThread));
    TRY(cudaStreamCreate(nullptr));
    GET(flags, cudaStreamGetFlags(nullptr, &flags));
    GET(flags, cudaStreamGetFlags(cudaStreamPerThread, &flags));
    GET(value, cudaStreamGetPriority(nullptr, &value));
    GET(value, cudaStreamGetDevice(stream, &value));
    MUST(cudaStreamGetId(nullptr, ids));
    GET(ids[0] == ids[1], cudaStreamGetId(cudaStreamLegacy, ids + 1));
    GET(ids[0] == ids[1], cudaStreamGetId(stream, ids + 1));
    TRY(cudaEventCreate(nullptr));
    TRY(cudaEventDestroy(nullptr));
    TRY(cudaEventRecord(nullptr));
    TRY(cudaEventQuery(nullptr));
    TRY(cudaEventSynchronize(nullptr));
    TRY(cudaStreamWaitEvent(stream, nullptr));
    TRY(cudaEventCreateWithFlags(&event, cudaEventInterprocess));
    MUST(cudaEventCreateWithFlags(&event, cudaEventBlockingSync));
    MUST(cudaEventCreate(&other));
    TRY(cudaEventRecordWithFlags(event, stream, 8));
    TRY(cudaEventRecordWithFlags(event, stream, cudaEventRecordExternal));
    TRY(cudaStreamWaitEvent(stream, event, 8));
    TRY(cudaStreamWaitEvent(stream, event, cudaEventWaitExternal));
    MUST(cudaEventRecord(event, stream));
    MUST(cudaEventSynchronize(event));
    GET(milliseconds == 0, cudaEventElapsedTime(&milliseconds, event, event));
    TRY(cudaEventElapsedTime(nullptr, event, event));
    TRY(cudaEventElapsedTime(&milliseconds, event, nullptr));
    TRY(cudaLaunchHostFunc(stream, nullptr, nullptr));
    TRY(cudaStreamAddCallback(stream, nullptr, nullptr, 0));
    TRY(cudaStreamAddCallback(stream, [](cudaStream_t, cudaError_t, void *) {}, nullptr, 1));
    GET(memory == nullptr, cudaMalloc(&memory, 0));
    GET(memory == nullptr, cudaMallocHost(&memory, 0));
    GET(memory == nullptr, cudaMallocManaged(&memory, 0));
    TRY(cudaMemset(nullptr, 0, 0));
    TRY(cudaMemcpy(nullptr, nullptr, 0, cudaMemcpyDeviceToDevice));
    TRY(cudaMemcpyPeer(x, 0, x + 1, 0, 4));
    TRY(cudaMemcpyPeer(x, 0, x + 1, 1, 4));

    cudaStreamAttrValue attribute = {};
    GET(attribute.syncPolicy, cudaStreamGetAttribute(stream, cudaStreamAttributeSynchronizationPolicy, &attribute));
    GET(attribute.priority, cudaStreamGetAttribute(stream, cudaStreamAttributePriority, &attribute));
    attribute.accessPolicyWindow = {x, 16, 0.5f, cudaAccessPropertyPersisting, cudaAccessPropertyStreaming};
    TRY(cudaStreamSetAttribute(stream, cudaStreamAttributeAccessPolicyWindow, &attribute));
    attribute = {};
    GET(attribute.accessPolicyWindow.num_bytes, cudaStreamGetAttribute(stream, cudaStreamAttributeAccessPolicyWindow, &attribute));
    TRY(cudaStreamGetAttribute(stream, cudaLaunchAttributeCooperative, &attribute));
}

int main() {
    x = allocate<int>(4);
    MUST(cudaStreamCreate(&stream));
    add<<<1, 1>>>(x, 0);
    polled();
    arguments();
    MUST(cudaLaunchHostFunc(stream, callsCuda, nullptr));
    SHOW(cudaStreamSynchronize(stream));
    showDevice("x", x, 1);
}
