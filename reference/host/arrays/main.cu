#include "../calls.h"

const cudaChannelFormatDesc ints = {32, 0, 0, 0, cudaChannelFormatKindSigned};
const cudaMemcpyKind up = cudaMemcpyHostToDevice, down = cudaMemcpyDeviceToHost, across = cudaMemcpyDeviceToDevice;
const unsigned layered = cudaArrayLayered, surface = cudaArraySurfaceLoadStore, cube = cudaArrayCubemap, gather = cudaArrayTextureGather;

void describe(cudaArray_t array) {
    cudaChannelFormatDesc f = {};
    cudaExtent e = {};
    unsigned flags = 0;
    CUDA_ARRAY3D_DESCRIPTOR d = {};
    cudaArrayGetInfo(&f, &e, &flags, array);
    cuArray3DGetDescriptor(&d, (CUarray)array);
    printf(", %zu x %zu x %zu of %d %d %d %d kind %d, flags %u; format %d x %u", e.width, e.height, e.depth, f.x, f.y, f.z, f.w, f.f, flags, d.Format, d.NumChannels);
}

void tryArray(cudaChannelFormatDesc f, size_t w, size_t h, size_t d, unsigned flags) {
    cudaArray_t array = nullptr;
    cudaError_t result = cudaMalloc3DArray(&array, &f, {w, h, d}, flags);
    printf("%zu x %zu x %zu of %d %d %d %d kind %d, flags %u -> %s", w, h, d, f.x, f.y, f.z, f.w, f.f, flags, cudaGetErrorName(result));
    if (array) describe(array), cudaFreeArray(array);
    printf("\n");
    cudaGetLastError();
}

void tryMipmap(size_t w, size_t h, size_t d, unsigned levels, unsigned flags) {
    cudaMipmappedArray_t mipmap = nullptr;
    cudaError_t result = cudaMallocMipmappedArray(&mipmap, &ints, {w, h, d}, levels, flags);
    printf("%zu x %zu x %zu in %u levels, flags %u -> %s", w, h, d, levels, flags, cudaGetErrorName(result));
    cudaArray_t level;
    for (unsigned i = 0; mipmap && (result = cudaGetMipmappedArrayLevel(&level, mipmap, i)) == cudaSuccess; i++) {
        cudaExtent e;
        unsigned own;
        cudaArrayGetInfo(nullptr, &e, &own, level);
        printf(" %zux%zux%zu/%u", e.width, e.height, e.depth, own);
    }
    if (mipmap) printf(" %s", cudaGetErrorName(result)), cudaFreeMipmappedArray(mipmap);
    printf("\n");
    cudaGetLastError();
}

cudaArray_t make(size_t w, size_t h, size_t d, unsigned flags = 0, cudaChannelFormatDesc f = ints) {
    cudaArray_t array;
    MUST(cudaMalloc3DArray(&array, &f, {w, h, d}, flags));
    return array;
}

std::vector<int> counting(int from, int count = 4096) {
    std::vector<int> values(count);
    for (int &value : values) value = from++;
    return values;
}

// Copies all of an array of ints to or from dense rows on the host.
void whole(cudaArray_t array, std::vector<int> &values, cudaMemcpyKind kind) {
    cudaMemcpy3DParms p = {};
    MUST(cudaArrayGetInfo(nullptr, &p.extent, nullptr, array));
    p.extent.height += !p.extent.height, p.extent.depth += !p.extent.depth;
    values.resize(p.extent.width * p.extent.height * p.extent.depth);
    (kind == up ? p.dstArray : p.srcArray) = array;
    (kind == up ? p.srcPtr : p.dstPtr) = {values.data(), 4 * p.extent.width, 0, p.extent.height};
    p.kind = kind;
    MUST(cudaDeviceSynchronize());
    MUST(cudaMemcpy3D(&p));
}

cudaArray_t filled(int from, size_t w, size_t h, size_t d, unsigned flags = 0) {
    cudaArray_t array = make(w, h, d, flags);
    auto values = counting(from);
    whole(array, values, up);
    return array;
}

void show(const char *name, cudaArray_t array) {
    std::vector<int> values;
    whole(array, values, down);
    printf("%s:", name);
    for (int value : values) printf(" %d", value);
    printf("\n");
}

void formats() {
    for (int kind = 0; kind < 4; kind++)
        for (int bits : {8, 16, 32, 64}) tryArray({bits, 0, 0, 0, (cudaChannelFormatKind)kind}, 4, 4, 0, 0);
    auto u = cudaChannelFormatKindUnsigned;
    for (cudaChannelFormatDesc f : {cudaChannelFormatDesc{8, 8, 0, 0, u}, {8, 8, 8, 0, u}, {8, 8, 8, 8, u}, {8, 16, 0, 0, u}, {8, 0, 8, 0, u}, {0, 8, 0, 0, u}, {0, 0, 0, 0, u}, {8, 8, 0, 8, u}, {8, 0, 0, 0, (cudaChannelFormatKind)99}})
        tryArray(f, 4, 4, 0, 0);
}

void normalizedFormats() {
    for (int kind = 5; kind <= 16; kind++) {
        int bits = (kind - 5) / 3 % 2 ? 16 : 8, channels = 1 << (kind - 5) % 3;
        tryArray({bits, channels > 1 ? bits : 0, channels > 2 ? bits : 0, channels > 2 ? bits : 0, (cudaChannelFormatKind)kind}, 4, 4, 0, 0);
    }
    tryArray({8, 8, 0, 0, cudaChannelFormatKindUnsignedNormalized8X1}, 4, 4, 0, 0);
    tryArray({16, 0, 0, 0, cudaChannelFormatKindUnsignedNormalized8X1}, 4, 4, 0, 0);
}

void shapes() {
    size_t all[][4] = {
        {0, 0, 0}, {0, 4, 0}, {4, 0, 0}, {4, 1, 0}, {4, 1, 1}, {4, 0, 4}, {4, 0, 4, layered}, {4, 4, 0, layered}, {4, 0, 0, layered}, {4, 4, 1, layered},
        {4, 4, 6, cube}, {4, 2, 6, cube}, {4, 4, 12, cube}, {4, 4, 0, cube}, {4, 4, 12, cube | layered}, {4, 4, 7, cube | layered}, {4, 4, 6, cube | surface},
        {4, 4, 0, gather}, {4, 0, 0, gather}, {4, 4, 4, gather}, {4, 4, 4, gather | layered}, {4, 4, 6, gather | cube}, {4, 4, 0, gather | surface}, {4, 4, 0, 0x1000},
        {131072, 0, 0}, {131073, 0, 0}, {32768, 0, 0, surface}, {32769, 0, 0, surface}, {131072, 1, 0}, {131073, 1, 0}, {1, 65536, 0}, {1, 65537, 0}, {131072, 1, 0, surface},
        {32768, 1, 0, gather}, {32769, 1, 0, gather}, {16384, 1, 1}, {16385, 1, 1}, {1, 16385, 1}, {1, 1, 32768}, {1, 1, 32769}, {8193, 1, 16385}, {1, 1, 16385, surface},
        {32768, 0, 1, layered}, {32769, 0, 1, layered}, {1, 0, 2048, layered}, {1, 0, 2049, layered}, {1, 32769, 1, layered}, {1, 1, 2049, layered},
        {1, 1, 2046, cube | layered}, {1, 1, 2052, cube | layered}, {32769, 32769, 6, cube}, {16384, 16384, 16384}, {1ull << 32 | 4, 4, 0}};
    for (auto &s : all) tryArray(ints, s[0], s[1], s[2], s[3]);
    cudaArray_t array = nullptr;
    TRY(cudaMallocArray(&array, &ints, 0, 0));
    TRY(cudaMallocArray(&array, &ints, 4, 4, layered));
    TRY(cudaMallocArray(&array, &ints, 4, 4, cube));
    TRY(cudaMallocArray(nullptr, &ints, 4, 4));
    TRY(cudaMallocArray(&array, nullptr, 4, 4));
    TRY(cudaFreeArray(nullptr));
    TRY(cudaFreeMipmappedArray(nullptr));
    cudaChannelFormatDesc f;
    GET(f.x, cudaGetChannelDesc(&f, make(4, 0, 0)));
    TRY(cudaGetChannelDesc(&f, nullptr));
    TRY(cudaArrayGetInfo(&f, nullptr, nullptr, nullptr));
    size_t width;
    GET(width, cudaDeviceGetTexture1DLinearMaxWidth(&width, &ints, 0));
    GET(width, cuDeviceGetTexture1DLinearMaxWidth(&width, CU_AD_FORMAT_UNSIGNED_INT8, 1, 0));
    GET(width, cuDeviceGetTexture1DLinearMaxWidth(&width, CU_AD_FORMAT_FLOAT, 4, 0));
    TRY(cuDeviceGetTexture1DLinearMaxWidth(&width, CU_AD_FORMAT_FLOAT, 3, 0));
    cudaArraySparseProperties sparse;
    cudaArrayMemoryRequirements needs;
    TRY(cudaArrayGetSparseProperties(&sparse, make(4, 4, 0)));
    TRY(cudaArrayGetMemoryRequirements(&needs, make(4, 4, 0), 0));
    TRY(cudaArrayGetPlane(&array, make(4, 4, 0), 0));
}

void mipmaps() {
    size_t all[][5] = {{8, 0, 0, 4}, {8, 0, 0, 9}, {8, 0, 0, 0}, {13, 5, 0, 9}, {4, 2, 8, 9}, {4, 0, 16, 9, layered}, {4, 4, 16, 9, layered | surface}, {2, 2, 6, 9, cube},
        {2, 2, 12, 9, cube | layered}, {8, 8, 0, 2, gather}, {0, 0, 0, 1}, {32768, 0, 0, 1}, {32769, 0, 0, 1}, {32769, 0, 0, 2}, {32769, 1, 0, 2}, {1, 32769, 0, 2}};
    for (auto &s : all) tryMipmap(s[0], s[1], s[2], s[3], s[4]);
    cudaMipmappedArray_t mipmap;
    cudaArray_t levels[3], again;
    MUST(cudaMallocMipmappedArray(&mipmap, &ints, {5, 4, 2}, 3, layered));
    for (int i = 0; i < 3; i++) {
        MUST(cudaGetMipmappedArrayLevel(&levels[i], mipmap, i));
        auto values = counting(100 * i);
        whole(levels[i], values, up);
    }
    for (cudaArray_t level : levels) show("level", level);
    GET(again == levels[1], cudaGetMipmappedArrayLevel(&again, mipmap, 1));
    TRY(cudaGetMipmappedArrayLevel(&again, nullptr, 0));
    TRY(cudaFreeMipmappedArray(mipmap));
}

void rows() {
    cudaArray_t a = filled(0, 6, 4, 0), b = filled(100, 4, 3, 0), line = filled(200, 8, 0, 0), volume = filled(300, 2, 2, 2);
    auto host = counting(1000);
    int *h = host.data(), *device = upload(counting(2000)), out[24] = {};
    cudaStream_t stream;
    MUST(cudaStreamCreate(&stream));
    TRY(cudaMemcpy2DToArray(a, 4, 1, h, 20, 8, 2, up));
    TRY(cudaMemcpy2DToArrayAsync(a, 16, 2, device, 32, 8, 2, across, stream));
    TRY(cudaMemcpy2DToArray(a, 0, 0, device, 4, 4, 1, cudaMemcpyDefault));
    show("a", a);
    TRY(cudaMemcpy2DArrayToArray(b, 4, 1, a, 8, 2, 12, 2, across));
    show("b", b);
    TRY(cudaMemcpy2DFromArrayAsync(out, 12, a, 4, 1, 8, 3, down, stream));
    MUST(cudaStreamSynchronize(stream));
    showHost("out", out, 24);
    TRY(cudaMemcpy2DToArray(line, 8, 0, h, 8, 8, 1, up));
    show("line", line);
    TRY(cudaMemcpy2DToArray(volume, 0, 1, h, 8, 8, 1, up));
    show("volume", volume);
    TRY(cudaMemcpy2DToArray(a, 0, 0, h, 28, 28, 1, up));
    TRY(cudaMemcpy2DToArray(a, 20, 0, h, 8, 8, 1, up));
    TRY(cudaMemcpy2DToArray(a, 0, 3, h, 8, 8, 2, up));
    TRY(cudaMemcpy2DToArray(a, 0, 0, h, 4, 8, 2, up));
    TRY(cudaMemcpy2DToArray(a, 0, 0, h, 4, 8, 1, up));
    TRY(cudaMemcpy2DToArray(a, 0, 0, h, 0, 8, 1, up));
    TRY(cudaMemcpy2DFromArray(out, 4, a, 0, 0, 8, 2, down));
    TRY(cudaMemcpy2DToArray(a, 2, 0, h, 8, 8, 1, up));
    TRY(cudaMemcpy2DToArray(a, 0, 0, h, 8, 6, 1, up));
    TRY(cudaMemcpy2DToArray(a, 0, 0, h, 9, 8, 2, up));
    TRY(cudaMemcpy2DToArray(a, 400, 0, h, 8, 0, 1, up));
    TRY(cudaMemcpy2DToArray(a, 0, 0, h, 8, 8, 1, down));
    TRY(cudaMemcpy2DToArray(a, 0, 0, h, 8, 8, 1, cudaMemcpyHostToHost));
    TRY(cudaMemcpy2DToArray(a, 0, 0, h, 8, 8, 1, across));
    TRY(cudaMemcpy2DFromArray(out, 8, a, 0, 0, 8, 1, up));
    TRY(cudaMemcpy2DArrayToArray(b, 0, 0, a, 0, 0, 8, 1, up));
    TRY(cudaMemcpy2DToArray(line, 0, 0, h, 8, 8, 2, up));
    TRY(cudaMemcpy2DToArray(nullptr, 0, 0, h, 8, 8, 1, up));
    TRY(cudaMemcpy2DToArray(a, 0, 0, nullptr, 8, 8, 1, up));
    TRY(cudaMemcpy2DArrayToArray(make(16, 4, 0, 0, {8, 0, 0, 0, cudaChannelFormatKindSigned}), 0, 0, a, 0, 0, 8, 2, across));
}

// The old forms count bytes, and run on from one row into the next.
void runs() {
    cudaArray_t a = filled(0, 6, 4, 0), b = filled(100, 4, 3, 0), line = filled(200, 8, 0, 0);
    auto host = counting(1000);
    int *h = host.data(), *device = upload(counting(2000)), out[24] = {};
    TRY(cudaMemcpyToArray(a, 16, 0, h, 64, up));
    show("a", a);
    TRY(cudaMemcpyToArrayAsync(a, 4, 3, device, 8, across, 0));
    TRY(cudaMemcpyArrayToArray(b, 4, 0, a, 12, 1, 40, across));
    show("b", b);
    TRY(cudaMemcpyFromArray(out, a, 8, 1, 60, down));
    TRY(cudaMemcpyFromArrayAsync(out + 20, line, 8, 0, 12, down, 0));
    MUST(cudaDeviceSynchronize());
    showHost("out", out, 24);
    TRY(cudaMemcpyToArray(a, 0, 0, h, 0, up));
    TRY(cudaMemcpyToArray(a, 0, 0, h, 100, up));
    TRY(cudaMemcpyToArray(a, 0, 4, h, 4, up));
    TRY(cudaMemcpyToArray(a, 28, 0, h, 4, up));
    TRY(cudaMemcpyToArray(line, 0, 0, h, 36, up));
    TRY(cudaMemcpyToArray(a, 0, 0, h, 4, down));
}

void volumes() {
    cudaArray_t a = filled(0, 4, 3, 2), layers = filled(100, 4, 0, 3, layered), faces = filled(200, 2, 2, 6, cube);
    auto host = counting(1000);
    cudaMemcpy3DParms p = {}, q;
    p.srcPtr = {host.data(), 40, 10, 5}, p.srcPos = {4, 1, 1}, p.dstArray = a, p.dstPos = {1, 1, 0}, p.extent = {2, 2, 2}, p.kind = up;
    TRY(cudaMemcpy3D(&p));
    show("a", a);
    q = {}, q.srcArray = a, q.srcPos = {1, 1, 0}, q.dstArray = faces, q.dstPos = {0, 1, 3}, q.extent = {2, 1, 2}, q.kind = across;
    TRY(cudaMemcpy3DAsync(&q, 0));
    show("faces", faces);
    cudaMemcpy3DPeerParms peer = {};
    peer.srcArray = a, peer.srcPos = {1, 2, 0}, peer.dstArray = layers, peer.dstPos = {0, 0, 1}, peer.extent = {3, 1, 2};
    TRY(cudaMemcpy3DPeer(&peer));
    show("layers", layers);
    TRY((q.dstArray = make(16, 4, 8, 0, {8, 0, 0, 0, cudaChannelFormatKindSigned}), cudaMemcpy3D(&q)));
    TRY((q = p, q.extent.width = 4, cudaMemcpy3D(&q)));
    TRY((q = p, q.dstPos.z = 1, cudaMemcpy3D(&q)));
    TRY((q = p, q.extent.depth = 0, cudaMemcpy3D(&q)));
    TRY((q = p, q.srcPtr.pitch = 4, cudaMemcpy3D(&q)));
    TRY((q = p, q.srcArray = a, cudaMemcpy3D(&q)));
    TRY((q = p, q.dstArray = nullptr, cudaMemcpy3D(&q)));
    TRY((q = p, q.kind = down, cudaMemcpy3D(&q)));
    TRY((q = p, q.kind = cudaMemcpyHostToHost, cudaMemcpy3D(&q)));
    TRY((q = p, q.kind = cudaMemcpyDefault, cudaMemcpy3D(&q)));
    TRY((q = p, q.dstArray = layers, q.dstPos = {}, q.extent = {2, 2, 1}, cudaMemcpy3D(&q)));
}

void batches() {
    cudaArray_t a = filled(0, 4, 3, 2), b = filled(100, 4, 3, 0);
    cudaStream_t stream;
    MUST(cudaStreamCreate(&stream));
    cudaMemcpy3DBatchOp op = {};
    op.src.type = cudaMemcpyOperandTypePointer, op.src.op.ptr = {upload(counting(1000)), 5, 3};
    op.dst.type = cudaMemcpyOperandTypeArray, op.dst.op.array = {a, {1, 1, 0}};
    op.extent = {2, 2, 2}, op.srcAccessOrder = cudaMemcpySrcAccessOrderStream;
    TRY(cudaMemcpy3DBatchAsync(1, &op, 0, stream));
    show("a", a);
    op.src = op.dst, op.dst.op.array = {b, {2, 0, 0}}, op.extent.depth = 1;
    TRY(cudaMemcpy3DBatchAsync(1, &op, 0, stream));
    show("b", b);
    TRY((op.extent.width = 3, cudaMemcpy3DBatchAsync(1, &op, 0, stream)));
}

void graphs() {
    cudaArray_t a = filled(0, 4, 3, 0), b = filled(100, 4, 3, 0);
    int *device = upload(counting(1000));
    cudaStream_t stream;
    cudaGraph_t graph;
    cudaGraphNode_t first, second;
    cudaGraphExec_t exec;
    size_t count = 1;
    MUST(cudaStreamCreate(&stream));
    MUST(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    TRY(cudaMemcpy2DToArrayAsync(a, 4, 1, device, 32, 8, 2, across, stream));
    MUST(cudaStreamEndCapture(stream, &graph));
    MUST(cudaGraphGetNodes(graph, &first, &count));
    cudaMemcpy3DParms p = {};
    TRY(cudaGraphMemcpyNodeGetParams(first, &p));
    printf("%d %d at %zu %zu %zu, %zu x %zu x %zu, kind %d\n", p.dstArray == a, p.srcPtr.ptr == device, p.dstPos.x, p.dstPos.y, p.dstPos.z, p.extent.width, p.extent.height, p.extent.depth, p.kind);
    CUDA_MEMCPY3D d = {};
    TRY(cuGraphMemcpyNodeGetParams(first, &d));
    printf("%d of type %d at %zu %zu, %zu bytes\n", d.dstArray == (CUarray)a, d.dstMemoryType, d.dstXInBytes, d.dstY, d.WidthInBytes);
    p = {}, p.srcArray = a, p.dstArray = b, p.srcPos = {1, 1, 0}, p.extent = {3, 2, 1}, p.kind = across;
    TRY(cudaGraphAddMemcpyNode(&second, graph, &first, 1, &p));
    MUST(cudaGraphInstantiate(&exec, graph));
    TRY(cudaGraphLaunch(exec, stream));
    show("b", b);
    TRY(cudaGraphExecMemcpyNodeSetParams(exec, second, &p));
    TRY((p.extent.width = 4, cudaGraphAddMemcpyNode(&second, graph, &first, 1, &p)));
    MUST(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    TRY(cudaMallocArray(&a, &ints, 4, 4));
    TRY(cudaStreamEndCapture(stream, &graph));
}

void driver() {
    CUarray a, line = (CUarray)filled(200, 8, 0, 0), other = (CUarray)filled(300, 8, 0, 0), volume = (CUarray)filled(400, 2, 2, 2), unused;
    CUDA_ARRAY_DESCRIPTOR d = {4, 3, CU_AD_FORMAT_SIGNED_INT32, 1}, e;
    TRY(cuArrayCreate(&a, &d));
    GET(e.Height, cuArrayGetDescriptor(&e, a));
    GET(e.Height, cuArrayGetDescriptor(&e, line));
    GET(e.Height, cuArrayGetDescriptor(&e, volume));
    TRY((e = d, e.NumChannels = 3, cuArrayCreate(&unused, &e)));
    TRY((e = d, e.Format = (CUarray_format)7, cuArrayCreate(&unused, &e)));
    TRY((e = d, e.Width = 0, cuArrayCreate(&unused, &e)));
    CUDA_ARRAY3D_DESCRIPTOR d3 = {4, 4, 6, CU_AD_FORMAT_HALF, 2, CUDA_ARRAY3D_CUBEMAP};
    TRY(cuArray3DCreate(&unused, &d3));
    TRY(cuArrayDestroy(unused));
    TRY(cuArrayDestroy(nullptr));
    CUmipmappedArray mipmap;
    TRY(cuMipmappedArrayCreate(&mipmap, &d3, 2));
    TRY(cuMipmappedArrayGetLevel(&unused, mipmap, 1));
    GET(d3.Width, cuArray3DGetDescriptor(&d3, unused));
    TRY(cuMipmappedArrayGetLevel(&unused, mipmap, 2));
    TRY(cuMipmappedArrayDestroy(mipmap));
    auto host = counting(1000);
    CUdeviceptr device = (CUdeviceptr)upload(counting(2000));
    CUDA_MEMCPY2D p = {}, q;
    p.srcMemoryType = CU_MEMORYTYPE_HOST, p.srcHost = host.data(), p.srcPitch = 40, p.dstMemoryType = CU_MEMORYTYPE_ARRAY, p.dstArray = a, p.WidthInBytes = 16, p.Height = 3;
    TRY(cuMemcpy2D(&p));
    show("a", (cudaArray_t)a);
    TRY((q = p, q.dstXInBytes = 4, cuMemcpy2D(&q)));
    TRY((q = p, q.dstArray = nullptr, cuMemcpy2D(&q)));
    CUDA_MEMCPY3D v = {};
    v.srcMemoryType = v.dstMemoryType = CU_MEMORYTYPE_ARRAY, v.srcArray = a, v.srcXInBytes = 8, v.srcY = 1, v.dstArray = volume, v.dstZ = 1, v.WidthInBytes = 8, v.Height = 2, v.Depth = 1;
    TRY(cuMemcpy3D(&v));
    show("volume", (cudaArray_t)volume);
    int out[8] = {};
    TRY(cuMemcpyHtoA(line, 4, host.data(), 8));
    TRY(cuMemcpyHtoAAsync(line, 12, host.data() + 8, 4, 0));
    TRY(cuMemcpyDtoA(line, 24, device, 8));
    TRY(cuMemcpyAtoA(other, 4, line, 8, 20));
    TRY(cuMemcpyAtoD(device, other, 0, 32));
    showDevice("device", (int *)device, 8);
    TRY(cuMemcpyAtoH(out, line, 4, 12));
    TRY(cuMemcpyAtoHAsync(out + 4, line, 16, 16, 0));
    MUST(cudaDeviceSynchronize());
    showHost("out", out, 8);
    TRY(cuMemcpyHtoA(line, 28, host.data(), 8));
}

void driverRuns() {
    CUarray a = (CUarray)filled(0, 4, 3, 0);
    auto host = counting(1000);
    TRY(cuMemcpyHtoA(a, 4, host.data(), 8));
    TRY(cuMemcpyHtoA(a, 20, host.data(), 8));
    show("a", (cudaArray_t)a);
    TRY(cuMemcpyHtoA(a, 8, host.data(), 32));
    show("a", (cudaArray_t)a);
    TRY(cuMemcpyHtoA(a, 0, host.data(), 48));
    show("a", (cudaArray_t)a);
}

int main() {
    setvbuf(stdout, nullptr, _IOLBF, 0);
    apart("formats", formats);
    apart("normalized formats", normalizedFormats);
    apart("shapes", shapes);
    apart("mipmaps", mipmaps);
    apart("rows", rows);
    apart("runs of bytes", runs);
    apart("volumes", volumes);
    apart("batches", batches);
    apart("graphs", graphs);
    apart("driver", driver);
    apart("the driver's runs of bytes", driverRuns);
}
