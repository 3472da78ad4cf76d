#include "../calls.h"

const char *ptx = R"(.version 8.0
.target sm_90
.address_size 64
.visible .global .align 4 .s32 step = 3;
.visible .entry advance(.param .u8 unused, .param .u64 value) {
    .reg .b32 %r<2>;
    .reg .b64 %rd;
    ld.param.u64 %rd, [value];
    ld.global.s32 %r0, [step];
    atom.add.s32 %r1, [%rd], %r0;
    ret;
})";

void print(const char *name, CUdeviceptr values, size_t bytes) {
    std::vector<unsigned char> host(bytes);
    MUST(cuMemcpyDtoH(host.data(), values, bytes));
    showHost(name, host.data(), bytes);
}

void fillsAndCopies() {
    CUdeviceptr a, b;
    size_t pitch;
    SHOW(cuMemAllocPitch(&a, &pitch, 100, 8, 3));
    SHOW(cuMemAllocPitch(&a, &pitch, 0, 8, 4));
    GET(pitch, cuMemAllocPitch(&a, &pitch, 100, 8, 4));
    MUST(cuMemAlloc(&b, 4096));
    SHOW(cuMemsetD8(a, 1, 4096));
    SHOW(cuMemsetD16(a + 2, 0x0302, 2));
    SHOW(cuMemsetD16(a + 1, 0, 2));
    SHOW(cuMemsetD32(a + 2, 0, 2));
    SHOW(cuMemsetD32(a, 0, 1025));
    SHOW(cuMemsetD8(0, 0, 0));
    SHOW(cuMemsetD2D8(a + 7, pitch, 9, 3, 8));
    SHOW(cuMemsetD2D16(a + 20, pitch, 0x0504, 3, 4));
    SHOW(cuMemsetD2D32Async(a + 40, pitch, 0x09080706, 3, 2, nullptr));
    SHOW(cuMemsetD2D32(a, 6, 0, 1, 2));
    SHOW(cuMemsetD2D8(a, 4, 0, 8, 2));
    SHOW(cuMemsetD2D8(a, pitch, 0, 8, 9));
    print("filled", a, 4096);
    SHOW(cuMemcpyDtoD(b, a, 4096));
    SHOW(cuMemcpyDtoD(b + 1, a, 4096));
    unsigned char host[256];
    for (int i = 0; i < 256; i++) host[i] = i;
    SHOW(cuMemcpy(b + 1, (CUdeviceptr)host, 3));
    SHOW(cuMemcpy((CUdeviceptr)host, (CUdeviceptr)host + 100, 3));
    SHOW(cuMemcpyDtoD(b, (CUdeviceptr)host, 3));
    SHOW(cuMemcpyHtoD((CUdeviceptr)host, host + 8, 3));
    SHOW(cuMemcpyHtoD(0, nullptr, 0));
    CUDA_MEMCPY2D plane = {};
    SHOW(cuMemcpy2D(&plane));
    plane.srcMemoryType = CU_MEMORYTYPE_HOST, plane.srcHost = host, plane.srcPitch = 16, plane.srcXInBytes = 2, plane.srcY = 1;
    plane.dstMemoryType = CU_MEMORYTYPE_DEVICE, plane.dstDevice = b, plane.dstPitch = 512, plane.dstXInBytes = 5;
    plane.WidthInBytes = 10, plane.Height = 4;
    SHOW(cuMemcpy2D(&plane));
    plane.dstMemoryType = CU_MEMORYTYPE_UNIFIED, plane.dstPitch = 37, plane.dstY = 3;
    SHOW(cuMemcpy2DUnaligned(&plane));
    plane.WidthInBytes = 15;
    SHOW(cuMemcpy2D(&plane));
    plane.WidthInBytes = 17;
    SHOW(cuMemcpy2DAsync(&plane, nullptr));
    CUDA_MEMCPY3D box = {};
    box.srcMemoryType = CU_MEMORYTYPE_HOST, box.srcHost = host, box.srcPitch = 8, box.srcHeight = 4, box.srcZ = 1;
    box.dstMemoryType = CU_MEMORYTYPE_DEVICE, box.dstDevice = b, box.dstPitch = 64, box.dstHeight = 8, box.dstY = 2, box.dstZ = 2;
    box.WidthInBytes = 6, box.Height = 3, box.Depth = 2;
    SHOW(cuMemcpy3D(&box));
    box.Height = 5;
    SHOW(cuMemcpy3D(&box));
    print("copied", b, 4096);
    SHOW(cuMemFree(0));
    SHOW(cuMemFree(b + 4));
}

void describe(const char *name, CUdeviceptr start) {
    printf("%s:", name);
    for (int attribute : {1, 2, 3, 4, 6, 8, 9, 10, 11, 12, 13, 14, 16, 17}) {
        unsigned long long value = 0;
        CUresult result = cuPointerGetAttribute(&value, (CUpointer_attribute)attribute, start + 8);
        if (result != CUDA_SUCCESS) printf(" %d:error%d", attribute, result);
        else if (attribute == 1 || attribute == 17) printf(" %d:%s", attribute, value ? "some" : "none");
        else printf(" %d:%lld", attribute, attribute == 3 || attribute == 4 || attribute == 11 ? value - start : value);
    }
    CUpointer_attribute wanted[] = {CU_POINTER_ATTRIBUTE_MEMORY_TYPE, CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL, CU_POINTER_ATTRIBUTE_HOST_POINTER};
    int type = 9, ordinal = 9;
    void *onHost = &type, *into[] = {&type, &ordinal, &onHost};
    int result = cuPointerGetAttributes(3, wanted, into, start);
    printf("\n  together: %d, type %d, ordinal %d, host pointer %d\n", result, type, ordinal, onHost != nullptr);
    CUdeviceptr base;
    size_t bytes;
    GET(bytes + base - start, cuMemGetAddressRange(&base, &bytes, start + 8));
}

void pointers() {
    CUdeviceptr device, managed, pooled, view;
    void *pinned;
    unsigned flags;
    alignas(4096) static char plain[8192], registered[8192];
    MUST(cuMemAlloc(&device, 100));
    MUST(cuMemAllocManaged(&managed, 200, CU_MEM_ATTACH_GLOBAL));
    MUST(cuMemAllocAsync(&pooled, 300, nullptr));
    MUST(cuMemHostAlloc(&pinned, 400, CU_MEMHOSTALLOC_PORTABLE));
    MUST(cuMemHostRegister(registered, 8192, 0));
    describe("device", device);
    describe("managed", managed);
    describe("pooled", pooled);
    describe("pinned", (CUdeviceptr)pinned);
    describe("plain", (CUdeviceptr)plain);
    GET(flags, cuMemHostGetFlags(&flags, pinned));
    GET(flags, cuMemHostGetFlags(&flags, registered));
    GET(flags, cuMemHostGetFlags(&flags, plain));
    GET(view == (CUdeviceptr)pinned, cuMemHostGetDevicePointer(&view, pinned, 0));
    GET(view == (CUdeviceptr)registered, cuMemHostGetDevicePointer(&view, registered, 0));
    SHOW(cuMemHostGetDevicePointer(&view, pinned, 1));
    SHOW(cuMemHostRegister(registered + 4096, 16, 0));
    SHOW(cuMemHostRegister(pinned, 16, 0));
    SHOW(cuMemHostRegister(plain, 0, 0));
    SHOW(cuMemHostUnregister(registered + 16));
    SHOW(cuMemHostUnregister(pinned));
    SHOW(cuMemFreeHost(registered));
    GET(pinned == nullptr, cuMemAllocHost(&pinned, 0));
    SHOW(cuMemHostAlloc(&pinned, 16, 64));
    SHOW(cuMemAllocManaged(&managed, 0, CU_MEM_ATTACH_GLOBAL));
    flags = 1;
    SHOW(cuPointerSetAttribute(&flags, CU_POINTER_ATTRIBUTE_SYNC_MEMOPS, device));
    GET(flags, cuPointerGetAttribute(&flags, CU_POINTER_ATTRIBUTE_SYNC_MEMOPS, device));
}

void librariesAndValues() {
    CUlibrary library;
    CUkernel kernel;
    CUfunction function;
    CUmodule module;
    CUdeviceptr step, words;
    CUstream waiting, writing;
    size_t bytes, offset;
    unsigned count;
    const char *name;
    int value;
    SHOW(cuLibraryLoadData(&library, ptx, nullptr, nullptr, 0, nullptr, nullptr, 0));
    SHOW(cuLibraryGetKernel(&kernel, library, "absent"));
    SHOW(cuLibraryGetKernel(&kernel, library, "advance"));
    GET(count, cuLibraryGetKernelCount(&count, library));
    GET(bytes, cuLibraryGetGlobal(&step, &bytes, library, "step"));
    GET(strcmp(name, "advance"), cuKernelGetName(&name, kernel));
    GET(value, cuKernelGetAttribute(&value, CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK, kernel, 0));
    GET(100 * offset + bytes, cuKernelGetParamInfo(kernel, 1, &offset, &bytes));
    SHOW(cuKernelGetParamInfo(kernel, 2, &offset, &bytes));
    SHOW(cuKernelGetFunction(&function, kernel));
    SHOW(cuLibraryGetModule(&module, library));
    SHOW(cuModuleUnload(module));

    MUST(cuMemAlloc(&words, 32));
    MUST(cuMemsetD32(words, 0, 8));
    MUST(cuStreamCreate(&waiting, CU_STREAM_NON_BLOCKING));
    MUST(cuStreamCreateWithPriority(&writing, CU_STREAM_NON_BLOCKING, -1));
    void *arguments[] = {&value, &words};
    SHOW(cuLaunchKernel((CUfunction)kernel, 1, 1, 1, 2, 1, 1, 0, nullptr, arguments, nullptr));
    SHOW(cuLaunchKernel(function, 1, 1, 1, 2, 1, 1, 0, nullptr, nullptr, nullptr));
    MUST(cuCtxSynchronize());
    SHOW(cuStreamWaitValue32(waiting, words + 4, 5, CU_STREAM_WAIT_VALUE_GEQ));
    MUST(cuLaunchKernel(function, 1, 1, 1, 1, 1, 1, 0, waiting, arguments, nullptr));
    SHOW(cuStreamWriteValue32(writing, words + 4, 4, 0));
    SHOW(cuStreamSynchronize(writing));
    SHOW(cuStreamQuery(waiting));
    SHOW(cuStreamWriteValue64(writing, words, 0x700000020, 0));
    SHOW(cuStreamSynchronize(waiting));
    SHOW(cuStreamWriteValue32(writing, words + 1, 4, 0));
    SHOW(cuStreamWriteValue32(writing, 0, 4, 0));
    SHOW(cuStreamWaitValue32(writing, words, 0, 77));
    print("values", words, 8);
    SHOW(cuLibraryUnload(library));
}

int main() {
    CUcontext context;
    MUST(cuInit(0));
    MUST(cuCtxCreate(&context, nullptr, 0, 0));
    fillsAndCopies();
    pointers();
    librariesAndValues();
}
