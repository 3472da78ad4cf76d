// Copies, stream operations and prefetches that are queued several at a time.
#include "../calls.h"

static cudaStream_t stream;

static std::vector<int> counting(int count) {
    std::vector<int> values(count);
    for (int i = 0; i < count; i++) values[i] = i + 1;
    return values;
}

static void copies() {
    std::vector<int> host = counting(8), back(4);
    int *from = upload(counting(8)), *to = allocate<int>(8);
    void *targets[] = {to, to + 4, back.data()};
    const void *sources[] = {host.data() + 2, from, from + 4};
    size_t sizes[] = {12, 16, 16}, starts[] = {0, 1};
    cudaMemcpyAttributes ways[2] = {};
    TRY(cudaMemcpyBatchAsync(targets, sources, sizes, 3, ways, starts, 2, stream));
    ways[0].srcAccessOrder = cudaMemcpySrcAccessOrderDuringApiCall;
    ways[1].srcAccessOrder = cudaMemcpySrcAccessOrderStream;
    TRY(cudaMemcpyBatchAsync(targets, sources, sizes, 3, ways, starts, 2, stream));
    host[2] = -1;
    MUST(cudaStreamSynchronize(stream));
    showDevice("to", to, 8);
    showHost("back", back.data(), 4);
    TRY(cudaMemcpyBatchAsync(targets, sources, sizes, 3, ways, starts, 2, 0));
    TRY(cudaMemcpyBatchAsync(targets, sources, sizes, 3, ways, starts, 2, cudaStreamPerThread));
    TRY(cudaMemcpyBatchAsync(targets, sources, sizes, 0, ways, starts, 0, stream));
    TRY(cudaMemcpyBatchAsync(targets, sources, sizes, 3, ways, starts, 0, stream));
    TRY(cudaMemcpyBatchAsync(targets, sources, sizes, 1, ways, starts, 2, stream));
    TRY(cudaMemcpyBatchAsync(targets, sources, sizes, 3, ways, starts + 1, 1, stream));
    MUST(cudaDeviceSynchronize());
    MUST(cudaMemset(to, 0, 32));
    sizes[1] = 1 << 24;
    TRY(cudaMemcpyBatchAsync(targets, sources, sizes, 2, ways, starts, 2, stream));
    showDevice("after a refusal", to, 8);
    sizes[1] = 0;
    TRY(cuMemcpyBatchAsync((CUdeviceptr *)targets, (CUdeviceptr *)sources, sizes, 2, (CUmemcpyAttributes *)ways, starts, 2, stream));

    int *cube = upload(counting(64)), *corner = allocate<int>(8);
    cudaMemcpy3DBatchOp box = {};
    box.src.type = box.dst.type = cudaMemcpyOperandTypePointer;
    box.src.op.ptr = {cube, 16, 4, {}};
    box.dst.op.ptr.ptr = corner;
    box.extent = {8, 2, 2};
    box.srcAccessOrder = cudaMemcpySrcAccessOrderStream;
    TRY(cudaMemcpy3DBatchAsync(1, &box, 0, stream));
    showDevice("corner", corner, 8);
    TRY(cudaMemcpy3DBatchAsync(1, &box, 1, stream));
    TRY(cudaMemcpy3DBatchAsync(1, &box, 0, 0));
    TRY(cudaMemcpy3DBatchAsync(0, &box, 0, stream));
    cudaGraph_t graph;
    MUST(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    TRY(cudaMemcpyBatchAsync(targets + 1, sources + 1, sizes + 2, 1, ways + 1, starts, 1, stream));
    TRY(cudaStreamEndCapture(stream, &graph));
    box.src.op.ptr.rowLength = 4;
    TRY(cudaMemcpy3DBatchAsync(1, &box, 0, stream));
}

static void values() {
    int *words = allocate<int>(4);
    CUstreamBatchMemOpParams steps[4] = {};
    steps[0].writeValue = {CU_STREAM_MEM_OP_WRITE_VALUE_32, (CUdeviceptr)words, {7}, 0, 0};
    steps[1].waitValue = {CU_STREAM_MEM_OP_WAIT_VALUE_32, (CUdeviceptr)words, {5}, CU_STREAM_WAIT_VALUE_GEQ, 0};
    steps[2].operation = CU_STREAM_MEM_OP_BARRIER;
    steps[3].writeValue = {CU_STREAM_MEM_OP_WRITE_VALUE_64, (CUdeviceptr)(words + 2), {}, 0, 0};
    steps[3].writeValue.value64 = 0x300000002;
    SHOW(cuStreamBatchMemOp(stream, 4, steps, 0));
    showDevice("words", words, 4);
    SHOW(cuStreamBatchMemOp(stream, 4, steps, 1));
    SHOW(cuStreamBatchMemOp(stream, 0, steps, 0));
    steps[0].writeValue.value = 9;
    steps[2].operation = (CUstreamBatchMemOpType)77;
    SHOW(cuStreamBatchMemOp(stream, 4, steps, 0));
    showDevice("words", words, 4);
}

static void prefetches() {
    void *ranges[2];
    size_t sizes[] = {1 << 16, 1 << 16}, starts[] = {0, 1};
    for (void *&range : ranges) MUST(cudaMallocManaged(&range, 1 << 16));
    cudaMemLocation places[] = {{cudaMemLocationTypeDevice, 0}, {cudaMemLocationTypeHost, 0}};
    TRY(cudaMemPrefetchBatchAsync(ranges, sizes, 2, places, starts, 2, 0, stream));
    MUST(cudaStreamSynchronize(stream));
    int last;
    for (void *range : ranges) GET(last, cudaMemRangeGetAttribute(&last, 4, cudaMemRangeAttributeLastPrefetchLocation, range, 1 << 16));
    TRY(cudaMemPrefetchBatchAsync(ranges, sizes, 2, places, starts, 2, 1, stream));
    TRY(cudaMemPrefetchBatchAsync(ranges, sizes, 2, places, starts, 2, 0, 0));
    TRY(cudaMemDiscardBatchAsync(ranges, sizes, 2, 0, stream));
    TRY(cudaMemDiscardAndPrefetchBatchAsync(ranges, sizes, 2, places, starts, 1, 0, stream));
    MUST(cudaStreamSynchronize(stream));
    GET(last, cudaMemRangeGetAttribute(&last, 4, cudaMemRangeAttributeLastPrefetchLocation, ranges[1], 1 << 16));
    ranges[1] = allocate<char>(1 << 16);
    TRY(cudaMemDiscardBatchAsync(ranges, sizes, 2, 0, stream));
}

__global__ void slowly(int *word, int value) {
    for (long long start = clock64(); clock64() - start < 20000;) {}
    *word = *word * 10 + value;
}

static void contextEvents() {
    CUcontext context;
    MUST(cuCtxGetCurrent(&context));
    cudaStream_t first, second;
    MUST(cudaStreamCreateWithFlags(&first, cudaStreamNonBlocking));
    MUST(cudaStreamCreateWithFlags(&second, cudaStreamNonBlocking));
    cudaEvent_t event;
    MUST(cudaEventCreateWithFlags(&event, cudaEventDisableTiming));
    int *word = allocate<int>(1);
    MUST(cudaDeviceSynchronize());
    slowly<<<1, 1, 0, first>>>(word, 1);
    SHOW(cuCtxRecordEvent(context, event));
    MUST(cudaStreamWaitEvent(second, event));
    slowly<<<1, 1, 0, second>>>(word, 2);
    MUST(cudaEventRecord(event, second));
    SHOW(cuCtxWaitEvent(context, event));
    slowly<<<1, 1, 0, first>>>(word, 3);
    MUST(cudaStreamSynchronize(first));
    showDevice("word", word, 1);
}

int main() {
    MUST(cudaStreamCreate(&stream));
    values();
    prefetches();
    contextEvents();
    copies();
}
