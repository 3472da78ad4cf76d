#include "../calls.h"

__device__ int symbol[2] = {8, 9};

__global__ void append(int *digits, int digit) { *digits = *digits * 10 + digit; }

__global__ void negate(int *digits, int) { *digits = -*digits; }

void CUDART_CB say(void *text) { printf("host node: %s\n", (const char *)text); }

int *x, digit;
void *arguments[] = {&x, &digit};
cudaKernelNodeParams kernel = {(void *)append, dim3(1), dim3(1), 0, arguments, nullptr};
cudaStream_t stream;

cudaGraph_t newGraph() {
    cudaGraph_t graph;
    MUST(cudaGraphCreate(&graph, 0));
    return graph;
}

cudaGraphNode_t appendNode(cudaGraph_t graph, int value, std::vector<cudaGraphNode_t> after = {}) {
    cudaGraphNode_t node;
    digit = value;
    MUST(cudaGraphAddKernelNode(&node, graph, after.data(), after.size(), &kernel));
    return node;
}

cudaGraphExec_t instantiate(cudaGraph_t graph) {
    cudaGraphExec_t runnable;
    MUST(cudaGraphInstantiate(&runnable, graph));
    return runnable;
}

void run(const char *name, cudaGraphExec_t runnable) {
    MUST(cudaMemset(x, 0, 32));
    MUST(cudaGraphLaunch(runnable, stream));
    MUST(cudaStreamSynchronize(stream));
    showDevice(name, x, 8);
}

void describe(const char *name, cudaGraph_t graph) {
    cudaGraphNode_t nodes[16], from[16], to[16];
    size_t count = 16, edges = 16;
    MUST(cudaGraphGetNodes(graph, nodes, &count));
    MUST(cudaGraphGetEdges(graph, from, to, nullptr, &edges));
    auto index = [&](cudaGraphNode_t node) { int i = 0; while (nodes[i] != node) i++; return i; };
    printf("%s: types", name);
    for (size_t i = 0; i < count; i++) {
        cudaGraphNodeType type;
        MUST(cudaGraphNodeGetType(nodes[i], &type));
        printf(" %d", type);
    }
    printf(", edges");
    for (size_t i = 0; i < edges; i++) printf(" %d>%d", index(from[i]), index(to[i]));
    printf("\n");
}

void structure() {
    cudaGraph_t graph = newGraph(), other = newGraph(), clone;
    cudaGraphNode_t a = appendNode(graph, 1), b = appendNode(graph, 2), c = appendNode(graph, 3, {b, a}), empty, node, found[4];
    cudaGraphNode_t stranger = appendNode(other, 9), twice[] = {a, a};
    cudaGraphExec_t runnable;
    size_t count;
    TRY(cudaGraphCreate(&clone, 1));
    TRY(cudaGraphAddEmptyNode(&empty, graph, &stranger, 1));
    TRY(cudaGraphAddEmptyNode(&empty, graph, twice, 2));
    TRY(cudaGraphAddEmptyNode(&empty, graph, nullptr, 1));
    TRY(cudaGraphAddEmptyNode(&empty, nullptr, nullptr, 0));
    describe("after the mistakes", graph);
    TRY(cudaGraphAddEmptyNode(&empty, graph, &a, 1));
    GET(count, cudaGraphGetRootNodes(graph, nullptr, &count));
    TRY(cudaGraphAddDependencies(graph, &empty, &b, nullptr, 1));
    TRY(cudaGraphAddDependencies(graph, &empty, &b, nullptr, 1));
    TRY(cudaGraphAddDependencies(graph, &a, &a, nullptr, 1));
    TRY(cudaGraphAddDependencies(graph, &a, &stranger, nullptr, 1));
    TRY(cudaGraphAddDependencies(graph, nullptr, nullptr, nullptr, 0));
    TRY(cudaGraphRemoveDependencies(graph, &c, &a, nullptr, 1));
    describe("built", graph);
    count = 4, found[3] = a;
    GET(10 * count + (found[3] == nullptr), cudaGraphNodeGetDependencies(c, found, nullptr, &count));
    VALUE(found[0] == b);
    count = 1;
    GET(10 * count + (found[0] == c), cudaGraphNodeGetDependentNodes(a, found, nullptr, &count));
    count = 0;
    GET(count, cudaGraphGetNodes(graph, found, &count));
    TRY(cudaGraphGetNodes(graph, found, nullptr));
    run("in order", instantiate(graph));
    TRY(cudaGraphAddDependencies(graph, &c, &a, nullptr, 1));
    TRY(cudaGraphInstantiate(&runnable, graph));
    cudaGraphInstantiateParams how = {};
    TRY(cudaGraphInstantiateWithParams(&runnable, graph, &how));
    VALUE(how.result_out);
    TRY(cudaGraphRemoveDependencies(graph, &c, &a, nullptr, 1));
    TRY(cudaGraphClone(&clone, graph));
    describe("clone", clone);
    GET(node != b, cudaGraphNodeFindInClone(&node, b, clone));
    TRY(cudaGraphNodeFindInClone(found, stranger, clone));
    TRY(cudaGraphDestroyNode(node));
    describe("less a node", clone);
    run("less a node", instantiate(clone));
    run("empty", instantiate(newGraph()));
    unsigned long long flags;
    TRY(cudaGraphInstantiateWithFlags(&runnable, graph, 64));
    TRY(cudaGraphInstantiateWithFlags(&runnable, graph, cudaGraphInstantiateFlagUpload));
    TRY(cudaGraphInstantiateWithFlags(&runnable, graph, cudaGraphInstantiateFlagAutoFreeOnLaunch | cudaGraphInstantiateFlagUseNodePriority));
    GET(flags, cudaGraphExecGetFlags(runnable, &flags));
    TRY(cudaGraphUpload(runnable, stream));
    TRY(cudaGraphLaunch(nullptr, stream));
    TRY(cudaGraphExecDestroy(nullptr));
    TRY(cudaGraphDestroy(nullptr));
}

void kinds() {
    cudaGraph_t graph = newGraph(), child = newGraph(), inner;
    cudaGraphNode_t fill, first, nested, record, waits, copy, symbolCopy, host, generic, refused;
    cudaEvent_t event, kept;
    MUST(cudaEventCreate(&event));
    cudaMemsetParams rows = {x + 4, 8, 0x10203, 2, 1, 2}, wrong = rows;
    TRY(cudaGraphAddMemsetNode(&fill, graph, nullptr, 0, &rows));
    wrong.elementSize = 3;
    TRY(cudaGraphAddMemsetNode(&refused, newGraph(), nullptr, 0, &wrong));
    wrong = {x, 0, 0, 4, 9, 1};
    TRY(cudaGraphAddMemsetNode(&refused, newGraph(), nullptr, 0, &wrong));
    wrong.width = 0;
    TRY(cudaGraphAddMemsetNode(&refused, newGraph(), nullptr, 0, &wrong));
    TRY(cudaGraphAddMemcpyNode1D(&refused, newGraph(), nullptr, 0, x, x + 1, 0, cudaMemcpyDefault));
    TRY(cudaGraphAddMemcpyNode1D(&refused, newGraph(), nullptr, 0, x, x + 1, 32, cudaMemcpyDefault));
    kernel.blockDim = 2000;
    TRY(cudaGraphAddKernelNode(&refused, newGraph(), nullptr, 0, &kernel));
    kernel.blockDim = 1, kernel.func = (void *)say;
    TRY(cudaGraphAddKernelNode(&refused, newGraph(), nullptr, 0, &kernel));
    kernel.func = (void *)append;
    first = appendNode(graph, 1, {fill});
    appendNode(child, 3, {appendNode(child, 2)});
    TRY(cudaGraphAddChildGraphNode(&nested, graph, &first, 1, child));
    appendNode(child, 9);
    GET(inner != child, cudaGraphChildGraphNodeGetGraph(nested, &inner));
    describe("child", inner);
    TRY(cudaGraphDestroy(inner));
    TRY(cudaGraphAddEventRecordNode(&record, graph, &nested, 1, event));
    TRY(cudaGraphAddEventWaitNode(&waits, graph, &record, 1, event));
    cudaMemcpy3DParms box = {};
    box.srcPtr = {x, 4, 1, 1}, box.dstPtr = {x + 1, 4, 1, 1}, box.extent = {4, 1, 1}, box.kind = cudaMemcpyDeviceToDevice;
    TRY(cudaGraphAddMemcpyNode(&copy, graph, &waits, 1, &box));
    TRY(cudaGraphAddMemcpyNodeFromSymbol(&symbolCopy, graph, &copy, 1, x + 2, symbol, 4, 4, cudaMemcpyDeviceToDevice));
    cudaHostNodeParams function = {say, (void *)"first"};
    TRY(cudaGraphAddHostNode(&host, graph, &symbolCopy, 1, &function));
    cudaGraphNodeParams any = {cudaGraphNodeTypeKernel};
    any.kernel.func = (void *)negate, any.kernel.gridDim = any.kernel.blockDim = dim3(1), any.kernel.kernelParams = arguments;
    TRY(cudaGraphAddNode(&generic, graph, &host, nullptr, 1, &any));
    describe("kinds", graph);
    cudaGraphExec_t runnable = instantiate(graph);
    run("kinds", runnable);
    TRY(cudaEventQuery(event));

    cudaKernelNodeParams read;
    GET(*(int *)read.kernelParams[1], cudaGraphKernelNodeGetParams(first, &read));
    VALUE(read.func == (void *)append && read.extra == nullptr);
    TRY(cudaGraphKernelNodeGetParams(fill, &read));
    GET(wrong.value, cudaGraphMemsetNodeGetParams(fill, &wrong));
    GET(10 * box.extent.width + box.kind, cudaGraphMemcpyNodeGetParams(symbolCopy, &box));
    printf("pitches %zu %zu, sizes %zu %zu, x %zu\n", box.srcPtr.pitch, box.dstPtr.pitch, box.dstPtr.xsize, box.dstPtr.ysize, box.srcPos.x);
    GET(function.fn == say, cudaGraphHostNodeGetParams(host, &function));
    GET(kept == event, cudaGraphEventWaitNodeGetEvent(waits, &kept));
    TRY(cudaGraphEventRecordNodeGetEvent(waits, &kept));
    cudaKernelNodeAttrValue attribute = {};
    attribute.priority = -2;
    TRY(cudaGraphKernelNodeSetAttribute(first, cudaKernelNodeAttributePriority, &attribute));
    GET(attribute.priority, cudaGraphKernelNodeGetAttribute(first, cudaKernelNodeAttributePriority, &attribute));
    GET(attribute.cooperative, cudaGraphKernelNodeGetAttribute(first, cudaKernelNodeAttributeCooperative, &attribute));
    digit = 7;
    TRY(cudaGraphKernelNodeSetParams(first, &kernel));
    TRY(cudaGraphKernelNodeSetParams(host, &kernel));
    run("the graph changed", runnable);

    unsigned enabled;
    function.userData = (void *)"second";
    TRY(cudaGraphExecHostNodeSetParams(runnable, host, &function));
    TRY(cudaGraphExecHostNodeSetParams(runnable, first, &function));
    TRY(cudaGraphExecMemcpyNodeSetParams1D(runnable, copy, x + 3, x, 4, cudaMemcpyDeviceToDevice));
    TRY(cudaGraphExecMemcpyNodeSetParams1D(runnable, copy, &digit, x, 4, cudaMemcpyDeviceToHost));
    rows.value = 5;
    TRY(cudaGraphExecMemsetNodeSetParams(runnable, fill, &rows));
    rows.height = 1;
    TRY(cudaGraphExecMemsetNodeSetParams(runnable, fill, &rows));
    TRY(cudaGraphExecChildGraphNodeSetParams(runnable, nested, child));
    child = newGraph();
    appendNode(child, 5, {appendNode(child, 4)});
    TRY(cudaGraphExecChildGraphNodeSetParams(runnable, nested, child));
    TRY(cudaGraphExecKernelNodeSetParams(runnable, appendNode(graph, 6), &kernel));
    TRY(cudaGraphNodeSetEnabled(runnable, generic, 0));
    GET(enabled, cudaGraphNodeGetEnabled(runnable, generic, &enabled));
    TRY(cudaGraphNodeSetEnabled(runnable, host, 0));
    run("the executable changed", runnable);
}

void update(const char *name, cudaGraphExec_t runnable, cudaGraph_t graph) {
    cudaGraphExecUpdateResultInfo info;
    memset(&info, 0, sizeof info);
    cudaError_t result = cudaGraphExecUpdate(runnable, graph, &info);
    printf("%s: %s, result %d, node %d, from %d\n", name, cudaGetErrorName(result), info.result, !!info.errorNode, !!info.errorFromNode);
    cudaGetLastError();
}

void updates() {
    cudaGraph_t original = newGraph(), graph;
    cudaGraphNode_t a = appendNode(original, 1), b = appendNode(original, 2, {a}), c = appendNode(original, 3, {b}), node;
    cudaGraphExec_t runnable = instantiate(original);
    appendNode(graph = newGraph(), 4);
    update("fewer nodes", runnable, graph);
    node = appendNode(graph = newGraph(), 4), appendNode(graph, 5, {node}), appendNode(graph, 6, {node});
    update("another edge", runnable, graph);
    node = appendNode(graph = newGraph(), 4), appendNode(graph, 5, {node}), appendNode(graph, 6);
    update("fewer edges", runnable, graph);
    node = appendNode(graph = newGraph(), 4), node = appendNode(graph, 5, {node});
    MUST(cudaGraphAddEmptyNode(&c, graph, &node, 1));
    update("another type", runnable, graph);
    run("after the failures", runnable);
    MUST(cudaGraphNodeSetEnabled(runnable, b, 0));
    node = appendNode(graph = newGraph(), 4), node = appendNode(graph, 5, {node});
    kernel.func = (void *)negate, c = appendNode(graph, 6, {node}), kernel.func = (void *)append;
    update("another function", runnable, graph);
    run("updated", runnable);
    digit = 8;
    TRY(cudaGraphExecKernelNodeSetParams(runnable, c, &kernel));
    TRY(cudaGraphExecKernelNodeSetParams(runnable, a, &kernel));
    run("set", runnable);
    cudaGraphNode_t last = appendNode(graph = newGraph(), 1), middle = appendNode(graph, 2), first = appendNode(graph, 3);
    MUST(cudaGraphAddDependencies(graph, &first, &middle, nullptr, 1));
    MUST(cudaGraphAddDependencies(graph, &middle, &last, nullptr, 1));
    update("made in another order", runnable, graph);
    run("reordered", runnable);
}

void driver() {
    CUgraph graph;
    CUgraphNode step, fill, copy;
    CUgraphExec runnable;
    CUcontext context;
    CUDA_KERNEL_NODE_PARAMS launch = {nullptr, 1, 1, 1, 1, 1, 1, 0, arguments}, read;
    MUST(cuCtxGetCurrent(&context));
    MUST(cudaGetFuncBySymbol(&launch.func, (void *)append));
    MUST(cuGraphCreate(&graph, 0));
    CUDA_MEMSET_NODE_PARAMS words = {(CUdeviceptr)x, 0, 4, 4, 2, 1};
    SHOW(cuGraphAddMemsetNode(&fill, graph, nullptr, 0, &words, context));
    SHOW(cuGraphAddKernelNode(&step, graph, &fill, 1, &launch));
    GET(read.func == launch.func, cuGraphKernelNodeGetParams(step, &read));
    CUDA_MEMCPY3D box = {};
    box.srcMemoryType = box.dstMemoryType = CU_MEMORYTYPE_DEVICE, box.srcDevice = box.dstDevice = (CUdeviceptr)x, box.dstXInBytes = 16;
    box.WidthInBytes = 8, box.Height = box.Depth = 1;
    SHOW(cuGraphAddMemcpyNode(&copy, graph, &step, 1, &box, context));
    SHOW(cuGraphInstantiate(&runnable, graph, 0));
    run("driver", runnable);
    SHOW(cuGraphExecDestroy(runnable));

    static volatile int destroyed;
    cudaUserObject_t object;
    TRY(cudaUserObjectCreate(&object, nullptr, [](void *) { destroyed = 1; }, 1, 0));
    TRY(cudaUserObjectCreate(&object, nullptr, [](void *) { destroyed = 1; }, 1, cudaUserObjectNoDestructorSync));
    TRY(cudaGraphRetainUserObject(graph, object, 1, cudaGraphUserObjectMove));
    runnable = instantiate(graph);
    SHOW(cuGraphDestroy(graph));
    usleep(100000);
    VALUE(destroyed);
    MUST(cudaGraphExecDestroy(runnable));
    for (int tries = 0; tries < 5000 && !destroyed; tries++) usleep(1000);
    VALUE(destroyed);
}

int main() {
    x = allocate<int>(8);
    MUST(cudaStreamCreate(&stream));
    structure();
    kinds();
    updates();
    driver();
}
