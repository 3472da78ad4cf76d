// Graph nodes whose bodies run or repeat as a kernel decides.
#include "../calls.h"

__global__ void append(int *word, int digit) { *word = *word * 10 + digit; }

__global__ void decide(cudaGraphConditionalHandle handle, const int *value) { cudaGraphSetConditional(handle, *value); }

__global__ void collatz(cudaGraphConditionalHandle handle, int *state) {
    state[0] = state[0] % 2 ? 3 * state[0] + 1 : state[0] / 2;
    state[1]++;
    cudaGraphSetConditional(handle, state[0] != 1);
}

static cudaStream_t stream;

template <class Calls> static void captureInto(cudaGraph_t graph, Calls calls) {
    MUST(cudaStreamBeginCaptureToGraph(stream, graph, nullptr, nullptr, 0, cudaStreamCaptureModeGlobal));
    calls();
    MUST(cudaStreamEndCapture(stream, &graph));
}

static cudaGraphNodeParams conditional(cudaGraphConditionalHandle handle, cudaGraphConditionalNodeType type, unsigned size) {
    cudaGraphNodeParams params = {cudaGraphNodeTypeConditional};
    params.conditional = {handle, type, size, nullptr};
    return params;
}

static void choose(cudaGraphConditionalNodeType type, unsigned size) {
    int *words = allocate<int>(2);
    cudaGraph_t graph;
    MUST(cudaGraphCreate(&graph, 0));
    cudaGraphConditionalHandle handle;
    MUST(cudaGraphConditionalHandleCreate(&handle, graph));
    captureInto(graph, [&] { decide<<<1, 1, 0, stream>>>(handle, words); });
    cudaGraphNode_t first, node;
    size_t count = 1;
    MUST(cudaGraphGetNodes(graph, &first, &count));
    cudaGraphNodeParams params = conditional(handle, type, size);
    SHOW(cudaGraphAddNode(&node, graph, &first, nullptr, 1, &params));
    for (unsigned i = 0; i < size; i++) captureInto(params.conditional.phGraph_out[i], [&] { append<<<1, 1, 0, stream>>>(words + 1, i + 1); });
    cudaGraphExec_t exec;
    SHOW(cudaGraphInstantiate(&exec, graph));
    for (int value : {0, 1, 2, 7, 0}) {
        MUST(cudaMemcpyAsync(words, &value, 4, cudaMemcpyHostToDevice, stream));
        MUST(cudaGraphLaunch(exec, stream));
    }
    showDevice("bodies that ran", words + 1, 1);
}

static void loop() {
    int *state = allocate<int>(2);
    cudaGraph_t graph, clone;
    MUST(cudaGraphCreate(&graph, 0));
    cudaGraphConditionalHandle handle;
    TRY(cudaGraphConditionalHandleCreate(&handle, graph, 1, 2));
    TRY(cudaGraphConditionalHandleCreate(&handle, graph, 1, cudaGraphCondAssignDefault));
    cudaGraphNode_t node, other;
    cudaGraphExec_t exec, second;
    TRY(cudaGraphInstantiate(&exec, graph));
    cudaGraphNodeParams twoBodies = conditional(handle, cudaGraphCondTypeWhile, 2), params = conditional(handle, cudaGraphCondTypeWhile, 1);
    TRY(cudaGraphAddNode(&node, graph, nullptr, nullptr, 0, &twoBodies));
    TRY(cudaGraphAddNode(&node, graph, nullptr, nullptr, 0, &params));
    captureInto(params.conditional.phGraph_out[0], [&] { collatz<<<1, 1, 0, stream>>>(handle, state); });
    TRY(cudaGraphAddNode(&other, graph, nullptr, nullptr, 0, &params));
    cudaGraphNodeType type;
    GET(type, cudaGraphNodeGetType(node, &type));
    TRY(cudaGraphClone(&clone, graph));
    TRY(cudaGraphInstantiate(&exec, graph));
    TRY(cudaGraphInstantiate(&second, graph));
    MUST(cudaGraphDestroy(graph));
    for (int start : {6, 27}) {
        MUST(cudaMemcpy(state, &start, 4, cudaMemcpyHostToDevice));
        MUST(cudaGraphLaunch(exec, stream));
        showDevice("value and steps", state, 2);
    }
}

int main() {
    MUST(cudaStreamCreate(&stream));
    choose(cudaGraphCondTypeIf, 1);
    choose(cudaGraphCondTypeIf, 2);
    choose(cudaGraphCondTypeSwitch, 3);
    loop();
}
