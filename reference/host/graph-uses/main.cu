#include "../calls.h"

__global__ void append(int *digits, int digit) { *digits = *digits * 10 + digit; }

__global__ void say(int number) { printf("kernel %d\n", number); }

void CUDART_CB hostSays(void *) { printf("host node\n"); }

int *x, *scratch;
cudaStream_t stream;
cudaGraphExec_t runnable;

template <class Calls> cudaGraph_t capture(Calls calls) {
    cudaGraph_t graph;
    MUST(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    calls();
    MUST(cudaStreamEndCapture(stream, &graph));
    return graph;
}

void timed() {
    cudaEvent_t start, stop;
    float milliseconds;
    MUST(cudaEventCreate(&start));
    MUST(cudaEventCreate(&stop));
    for (unsigned flags : {cudaEventRecordDefault, cudaEventRecordExternal}) {
        MUST(cudaGraphInstantiate(&runnable, capture([=] {
            cudaEventRecordWithFlags(start, stream, flags);
            append<<<1, 1, 0, stream>>>(x, 1);
            cudaEventRecordWithFlags(stop, stream, flags);
        })));
        MUST(cudaGraphLaunch(runnable, stream));
        MUST(cudaStreamSynchronize(stream));
        GET(milliseconds > 0, cudaEventElapsedTime(&milliseconds, start, stop));
    }
}

void recaptured() {
    cudaGraphExecUpdateResultInfo info;
    for (int round = 2; round <= 4; round++) {
        cudaGraph_t graph = capture([=] {
            cudaMallocAsync(&scratch, 16 * round, stream);
            cudaMemcpyAsync(scratch, x, 4, cudaMemcpyDeviceToDevice, stream);
            append<<<1, 1, 0, stream>>>(scratch, round);
            cudaMemcpyAsync(x, scratch, 4, cudaMemcpyDeviceToDevice, stream);
            cudaFreeAsync(scratch, stream);
        });
        if (round == 2) MUST(cudaGraphInstantiate(&runnable, graph));
        else GET(info.result, cudaGraphExecUpdate(runnable, graph, &info));
        TRY(cudaGraphDestroy(graph));
        TRY(cudaGraphLaunch(runnable, cudaStreamPerThread));
    }
    TRY(cudaGraphExecDestroy(runnable));
    showDevice("recaptured", x, 1);
}

void pageable() {
    static int in = 5, out;
    MUST(cudaGraphInstantiate(&runnable, capture([] {
        cudaMemcpyAsync(x, &in, 4, cudaMemcpyHostToDevice, stream);
        say<<<1, 1, 0, stream>>>(1);
        cudaMemcpyAsync(&out, x, 4, cudaMemcpyDeviceToHost, stream);
    })));
    in = 6;
    MUST(cudaGraphLaunch(runnable, 0));
    GET(out, cudaDeviceSynchronize());
}

void whileCapturing() {
    cudaGraph_t graph, other = capture([] { cudaLaunchHostFunc(stream, hostSays, nullptr); });
    cudaStreamCaptureStatus status;
    MUST(cudaStreamBeginCapture(stream, cudaStreamCaptureModeRelaxed));
    TRY(cudaGraphInstantiate(&runnable, other));
    MUST(cudaStreamGetCaptureInfo(stream, &status, nullptr, &graph));
    TRY(cudaGraphDestroy(graph));
    TRY(cudaMemcpyAsync(x, x + 1, 999, cudaMemcpyDefault, stream));
    TRY(cudaStreamEndCapture(stream, &graph));
    MUST(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    TRY(cudaGraphInstantiate(&runnable, other));
    TRY(cudaStreamEndCapture(stream, &graph));
}

void faulting() {
    cudaGraph_t graph = capture([] {
        append<<<1, 1, 0, stream>>>(nullptr, 1);
        cudaLaunchHostFunc(stream, hostSays, nullptr);
    });
    MUST(cudaGraphInstantiate(&runnable, graph));
    TRY(cudaGraphLaunch(runnable, stream));
    TRY(cudaStreamSynchronize(stream));
    TRY(cudaGraphLaunch(runnable, stream));
    TRY(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    TRY(cudaGraphExecDestroy(runnable));
    TRY(cudaGraphDestroy(graph));
}

int main() {
    unsigned flags;
    GET(flags, cudaGetDeviceFlags(&flags));
    x = allocate<int>(4);
    MUST(cudaStreamCreate(&stream));
    timed();
    recaptured();
    pageable();
    whileCapturing();
    faulting();
}
