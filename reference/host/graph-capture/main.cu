#include <thread>

#include "../calls.h"

__global__ void append(int *digits, int digit) { *digits = *digits * 10 + digit; }

int *x, *pinned, *managed, *spare, plain[4];
cudaStream_t stream, side, loose;
cudaEvent_t event, earlier;
cudaGraph_t graph;
cudaGraphExec_t runnable;
const cudaStreamCaptureMode global = cudaStreamCaptureModeGlobal, local = cudaStreamCaptureModeThreadLocal, relaxed = cudaStreamCaptureModeRelaxed;

void types() {
    cudaGraphNode_t nodes[16];
    size_t count = 16, edges;
    MUST(cudaGraphGetNodes(graph, nodes, &count));
    MUST(cudaGraphGetEdges(graph, nullptr, nullptr, nullptr, &edges));
    printf(", %zu edges, types", edges);
    for (size_t i = 0; i < count; i++) {
        cudaGraphNodeType type;
        MUST(cudaGraphNodeGetType(nodes[i], &type));
        printf(" %d", type);
    }
}

// Prints what `calls` returns during a capture, the stream's status after it, and what the end of the capture gives.
template <class Calls> void during(const char *text, cudaStream_t captured, cudaStreamCaptureMode mode, Calls calls) {
    cudaStreamCaptureStatus status;
    MUST(cudaStreamBeginCapture(captured, mode));
    int result = calls();
    MUST(cudaStreamIsCapturing(captured, &status));
    graph = (cudaGraph_t)&graph;
    int ended = cudaStreamEndCapture(captured, &graph);
    printf("%s -> %d, status %d, end %d", text, result, status, ended);
    if (ended == 0) types();
    else printf(", graph %s", graph ? "untouched" : "null");
    printf("\n");
    cudaGetLastError();
}

template <class Call> int elsewhere(Call call) {
    int result;
    std::thread([&] { result = call(); }).join();
    return result;
}

#define DURING(captured, mode, ...) during(#captured " " #mode ": " #__VA_ARGS__, captured, mode, [&] { return (int)(__VA_ARGS__); })
#define BOTH(...) (DURING(stream, global, __VA_ARGS__), DURING(loose, relaxed, __VA_ARGS__))
#define ELSEWHERE(...) elsewhere([&] { return (int)(__VA_ARGS__); })
#define STEP(on) (append<<<1, 1, 0, on>>>(x, 1), cudaGetLastError())
#define FORK (cudaEventRecord(event, stream), cudaStreamWaitEvent(side, event))
#define JOIN (cudaEventRecord(event, side), cudaStreamWaitEvent(stream, event))

void allowed() {
    int value;
    size_t bytes;
    unsigned flags;
    float milliseconds;
    cudaStream_t made;
    cudaEvent_t other;
    cudaStreamCaptureStatus status;
    cudaStreamCaptureMode mode = relaxed;
    cudaGraph_t second;
    BOTH(cudaMalloc(&spare, 4));
    BOTH(cudaFree(spare));
    BOTH(cudaFree(nullptr));
    BOTH(cudaMallocHost(&spare, 4));
    BOTH(cudaFreeHost(spare));
    BOTH(cudaMallocManaged(&spare, 4));
    BOTH(cudaHostRegister(plain, 4, 0));
    BOTH(cudaHostUnregister(plain));
    BOTH(cudaDeviceSynchronize());
    BOTH(cudaStreamSynchronize(side));
    BOTH(cudaStreamQuery(side));
    BOTH(cudaStreamSynchronize(0));
    BOTH(cudaEventQuery(earlier));
    BOTH(cudaEventSynchronize(earlier));
    BOTH(cudaEventElapsedTime(&milliseconds, earlier, earlier));
    BOTH(cudaMemcpy(x, pinned, 4, cudaMemcpyDefault));
    BOTH(cudaMemset(x, 0, 4));
    BOTH(STEP(0));
    BOTH(cudaStreamIsCapturing(0, &status));
    BOTH(cudaMallocAsync(&spare, 4, side));
    BOTH(cudaDeviceSetLimit(cudaLimitStackSize, 1024));
    DURING(stream, global, cudaMemGetInfo(&bytes, &bytes));
    DURING(stream, global, STEP(side));
    DURING(stream, global, STEP(cudaStreamPerThread));
    DURING(stream, global, cudaMemcpyAsync(plain, x, 4, cudaMemcpyDefault, side));
    DURING(stream, global, cudaStreamCreate(&made), cudaStreamDestroy(made));
    DURING(stream, global, cudaEventCreate(&other), cudaEventDestroy(other));
    DURING(stream, global, cudaStreamGetFlags(stream, &flags));
    DURING(stream, global, cudaStreamGetPriority(stream, &value));
    DURING(stream, global, cudaStreamQuery(stream));
    DURING(stream, global, cudaStreamBeginCapture(stream, global));
    DURING(stream, global, cudaStreamAddCallback(stream, [](cudaStream_t, cudaError_t, void *) {}, nullptr, 0));
    DURING(stream, global, cudaMemPrefetchAsync(managed, 4, {cudaMemLocationTypeDevice, 0}, 0, stream));
    DURING(stream, global, cudaStreamAttachMemAsync(stream, managed));
    DURING(stream, global, cudaMemcpyAsync(plain, x, 4, cudaMemcpyDefault, stream));
    DURING(stream, global, cudaMemcpyAsync(plain, pinned, 4, cudaMemcpyHostToHost, stream));
    DURING(stream, global, cudaMemcpyAsync(x, pinned, 0, cudaMemcpyDefault, stream));
    DURING(stream, global, cudaMemsetAsync(x, 0, 0, stream));
    DURING(stream, global, cudaMemset2DAsync(x, 8, 0, 4, 2, stream));
    DURING(stream, global, append<<<1, 2000, 0, stream>>>(x, 1), cudaGetLastError());
    DURING(stream, global, cudaGraphLaunch(runnable, stream));
    DURING(stream, global, cudaGraphLaunch(runnable, side));
    DURING(stream, global, cudaFreeAsync(x, stream));
    DURING(stream, global, cudaStreamWaitEvent(stream, earlier));
    DURING(stream, global, cudaStreamWaitEvent(stream, earlier, cudaEventWaitExternal));
    DURING(stream, global, cudaEventRecordWithFlags(event, stream, cudaEventRecordExternal));
    DURING(stream, global, cudaEventRecord(event, stream), cudaEventQuery(event));
    DURING(stream, relaxed, cudaEventRecord(event, stream), cudaEventSynchronize(event));
    DURING(stream, global, cudaEventRecord(event, stream), cudaEventElapsedTime(&milliseconds, earlier, event));
    DURING(stream, global, cudaEventRecord(event, stream), cudaStreamWaitEvent(0, event));
    DURING(stream, global, cudaEventRecord(event, stream));
    TRY(cudaEventQuery(event));
    TRY(cudaEventSynchronize(event));
    TRY(cudaStreamWaitEvent(side, event));
    DURING(stream, global, cudaStreamWaitEvent(stream, event));
    DURING(stream, global, FORK);
    DURING(stream, global, STEP(stream), FORK);
    DURING(stream, global, FORK, STEP(side));
    GET(status, cudaStreamIsCapturing(side, &status));
    DURING(stream, global, STEP(stream), FORK, STEP(side), JOIN, STEP(stream));
    DURING(stream, global, STEP(stream), FORK, JOIN, STEP(stream));
    DURING(stream, global, FORK, cudaStreamEndCapture(side, &second));
    DURING(stream, global, FORK, cudaStreamSynchronize(side));
    DURING(stream, global, cudaStreamBeginCapture(side, global), value = FORK, printf("other %d; ", cudaStreamEndCapture(side, &second)), value);
    DURING(stream, global, cudaStreamQuery(stream), cudaGetLastError(), STEP(stream));
    DURING(stream, global, cudaStreamQuery(stream), cudaEventRecord(event, stream));
    DURING(stream, global, cudaStreamQuery(stream), cudaStreamSynchronize(stream));
    DURING(stream, global, cudaStreamQuery(stream), cudaMalloc(&spare, 4));
    DURING(cudaStreamPerThread, global, STEP(cudaStreamPerThread));
    DURING(stream, local, cudaMalloc(&spare, 4));
    DURING(stream, global, ELSEWHERE(cudaMalloc(&spare, 4)));
    DURING(stream, local, ELSEWHERE(cudaMalloc(&spare, 4)));
    DURING(stream, local, ELSEWHERE(cudaDeviceSynchronize()));
    DURING(stream, global, ELSEWHERE(STEP(stream)));
    DURING(stream, global, cudaThreadExchangeStreamCaptureMode(&mode), cudaMalloc(&spare, 4));
    GET(mode, cudaThreadExchangeStreamCaptureMode(&mode));
    TRY(cudaStreamBeginCapture(stream, (cudaStreamCaptureMode)3));
    MUST(cudaStreamBeginCapture(stream, relaxed));
    VALUE(ELSEWHERE(cudaStreamEndCapture(stream, &second)));
    MUST(cudaStreamBeginCapture(stream, global));
    TRY(cudaStreamEndCapture(stream, nullptr));
    GET(status, cudaStreamIsCapturing(stream, &status));
}

void information() {
    cudaStreamCaptureStatus status;
    unsigned long long id, again;
    const cudaGraphNode_t *last;
    cudaGraphNode_t first, empty;
    cudaGraph_t growing, clone;
    size_t count;
    GET(status, cudaStreamGetCaptureInfo(stream, &status));
    MUST(cudaStreamBeginCapture(stream, global));
    GET(count, cudaStreamGetCaptureInfo(stream, &status, &id, &growing, &last, nullptr, &count));
    STEP(stream), FORK;
    GET(10 * count + (id == again), cudaStreamGetCaptureInfo(side, &status, &again, &growing, &last, nullptr, &count));
    first = last[0];
    STEP(side), JOIN;
    GET(count, cudaStreamGetCaptureInfo(stream, &status, &id, &growing, &last, nullptr, &count));
    TRY(cudaGraphAddEmptyNode(&empty, growing, &first, 1));
    TRY(cudaStreamUpdateCaptureDependencies(stream, &empty, nullptr, 1, cudaStreamAddCaptureDependencies));
    STEP(stream);
    TRY(cudaGraphClone(&clone, growing));
    GET(graph == growing, cudaStreamEndCapture(stream, &graph));
    printf("captured"), types(), printf("\n");
    TRY(cudaStreamUpdateCaptureDependencies(stream, &empty, nullptr, 1, cudaStreamSetCaptureDependencies));
    TRY(cudaStreamBeginCaptureToGraph(stream, graph, &empty, nullptr, 1, global));
    STEP(stream);
    GET(graph == growing, cudaStreamEndCapture(stream, &graph));
    printf("extended"), types(), printf("\n");
}

size_t graphMemory(cudaGraphMemAttributeType which) {
    size_t bytes = 0;
    MUST(cudaDeviceGetGraphMemAttribute(0, which, &bytes));
    return bytes;
}

void allocations() {
    int *scratch;
    cudaGraph_t other;
    cudaGraphExec_t second;
    cudaGraphNode_t node, freed;
    DURING(stream, global, cudaMallocAsync(&scratch, 4, stream), cudaMemsetAsync(scratch, 0, 4, stream), append<<<1, 1, 0, stream>>>(scratch, 7),
           cudaMemcpyAsync(pinned, scratch, 4, cudaMemcpyDefault, stream), cudaFreeAsync(scratch, stream));
    TRY(cudaGraphClone(&other, graph));
    TRY(cudaGraphInstantiate(&runnable, graph));
    TRY(cudaGraphInstantiate(&second, graph));
    VALUE(graphMemory(cudaGraphMemAttrUsedMemCurrent));
    for (int i = 0; i < 2; i++) TRY(cudaGraphLaunch(runnable, stream));
    GET(*pinned, cudaStreamSynchronize(stream));
    VALUE(graphMemory(cudaGraphMemAttrUsedMemCurrent));
    VALUE(graphMemory(cudaGraphMemAttrReservedMemCurrent));
    TRY(cudaDeviceGraphMemTrim(0));
    VALUE(graphMemory(cudaGraphMemAttrReservedMemCurrent));
    VALUE(graphMemory(cudaGraphMemAttrUsedMemHigh));

    cudaMemAllocNodeParams wanted = {}, kept;
    wanted.poolProps.allocType = cudaMemAllocationTypePinned, wanted.poolProps.location = {cudaMemLocationTypeDevice, 0}, wanted.bytesize = 100;
    MUST(cudaGraphCreate(&graph, 0));
    MUST(cudaGraphCreate(&other, 0));
    TRY(cudaGraphAddMemAllocNode(&node, graph, nullptr, 0, &wanted));
    GET(kept.dptr == wanted.dptr, cudaGraphMemAllocNodeGetParams(node, &kept));
    TRY(cudaGraphDestroyNode(node));
    TRY(cudaGraphAddChildGraphNode(&freed, other, nullptr, 0, graph));
    TRY(cudaGraphAddMemFreeNode(&freed, other, nullptr, 0, x));
    MUST(cudaGraphInstantiate(&runnable, graph));
    TRY(cudaGraphLaunch(runnable, stream));
    TRY(cudaMemsetAsync(wanted.dptr, 0, 100, stream));
    TRY(cudaGraphLaunch(runnable, stream));
    TRY(cudaFreeAsync(wanted.dptr, stream));
    TRY(cudaGraphLaunch(runnable, stream));
    TRY(cudaFree(wanted.dptr));
    TRY(cudaFree(wanted.dptr));
    MUST(cudaGraphExecDestroy(runnable));
    TRY(cudaGraphInstantiate(&runnable, graph, cudaGraphInstantiateFlagAutoFreeOnLaunch));
    for (int i = 0; i < 2; i++) TRY(cudaGraphLaunch(runnable, stream));
    TRY(cudaGraphAddMemFreeNode(&freed, other, nullptr, 0, wanted.dptr));
    TRY(cudaGraphAddMemFreeNode(&freed, other, nullptr, 0, wanted.dptr));
    MUST(cudaGraphInstantiate(&second, other));
    for (int i = 0; i < 2; i++) TRY(cudaGraphLaunch(second, stream));
    TRY(cudaStreamSynchronize(stream));
}

void wrongThread() {
    cudaStreamCaptureStatus status;
    MUST(cudaStreamBeginCapture(stream, global));
    VALUE(ELSEWHERE(cudaStreamEndCapture(stream, &graph)));
    GET(status, cudaStreamIsCapturing(stream, &status));
    TRY(cudaStreamEndCapture(stream, &graph));
    MUST(cudaStreamBeginCapture(side, global));
    TRY(cudaStreamDestroy(side));
    TRY(cudaMalloc(&spare, 4));
}

int main() {
    x = allocate<int>(4);
    MUST(cudaMallocHost(&pinned, 16));
    MUST(cudaMallocManaged(&managed, 16));
    MUST(cudaStreamCreate(&stream));
    MUST(cudaStreamCreate(&side));
    MUST(cudaStreamCreateWithFlags(&loose, cudaStreamNonBlocking));
    MUST(cudaEventCreate(&event));
    MUST(cudaEventCreate(&earlier));
    MUST(cudaEventRecord(earlier));
    MUST(cudaDeviceSynchronize());
    DURING(stream, global, STEP(stream), STEP(stream));
    MUST(cudaGraphInstantiate(&runnable, graph));
    allowed();
    information();
    allocations();
    wrongThread();
}
