#include <cuda_profiler_api.h>

#include "../calls.h"

#define FIELDS(name) showHost(#name, p.name, sizeof p.name / sizeof *p.name)

// Those that tell of one card, or of what its machine can share with other processes and devices.
bool ofThisCard(int attribute) {
    for (int own : {33, 34, 50, 96, 103, 110, 114, 116, 117, 118, 119, 124, 125, 128, 134, 139, 140, 141, 145})
        if (attribute == own) return true;
    return false;
}

void attributes() {
    for (int attribute = 0; attribute < 150; attribute++) {
        if (ofThisCard(attribute)) continue;
        int runtime = -7, driver = -7;
        int first = cudaDeviceGetAttribute(&runtime, (cudaDeviceAttr)attribute, 0);
        int second = cuDeviceGetAttribute(&driver, (CUdevice_attribute)attribute, 0);
        if (first == 0 && second == 0 && runtime == driver) printf("%d = %d\n", attribute, runtime);
        else printf("%d: errors %d and %d, values %d and %d\n", attribute, first, second, runtime, driver);
    }
    cudaGetLastError();
}

void properties() {
    cudaDeviceProp p;
    memset(&p, 0x55, sizeof p);
    MUST(cudaGetDeviceProperties(&p, 0));
    FIELDS(luid); FIELDS(maxTexture2DMipmap); FIELDS(maxTexture2DLinear); FIELDS(maxTexture2DGather); FIELDS(maxTexture3DAlt);
    FIELDS(maxTexture1DLayered); FIELDS(maxTexture2DLayered); FIELDS(maxTextureCubemapLayered); FIELDS(maxSurface2D);
    FIELDS(maxSurface3D); FIELDS(maxSurface1DLayered); FIELDS(maxSurface2DLayered); FIELDS(maxSurfaceCubemapLayered);
    VALUE(p.luidDeviceNodeMask); VALUE(p.maxTexture1D); VALUE(p.maxTexture1DMipmap); VALUE(p.maxTextureCubemap);
    VALUE(p.maxSurface1D); VALUE(p.maxSurfaceCubemap); VALUE(p.surfaceAlignment); VALUE(p.ECCEnabled); VALUE(p.tccDriver);
    VALUE(p.asyncEngineCount); VALUE(p.persistingL2CacheMaxSize); VALUE(p.localL1CacheSupported); VALUE(p.isMultiGpuBoard);
    VALUE(p.multiGpuBoardGroupID); VALUE(p.hostNativeAtomicSupported); VALUE(p.canUseHostPointerForRegisteredMem);
    VALUE(p.pageableMemoryAccessUsesHostPageTables); VALUE(p.directManagedMemAccessFromHost); VALUE(p.accessPolicyMaxWindowSize);
    VALUE(p.hostRegisterSupported); VALUE(p.sparseCudaArraySupported); VALUE(p.hostRegisterReadOnlySupported);
    VALUE(p.deferredMappingCudaArraySupported);
    VALUE(p.unifiedFunctionPointers); VALUE(p.deviceNumaConfig); VALUE(p.deviceNumaId);
    VALUE(p.mpsEnabled); VALUE(p.hostNumaMultinodeIpcSupported);

    char text[256], wanted[32];
    int device, major, minor;
    size_t bytes;
    CUuuid uuid;
    GET(strcmp(text, p.name), cuDeviceGetName(text, sizeof text, 0));
    GET(strnlen(text, 4), cuDeviceGetName(text, 4, 0));
    GET(memcmp(&uuid, &p.uuid, 16), cuDeviceGetUuid(&uuid, 0));
    GET(bytes == p.totalGlobalMem, cuDeviceTotalMem(&bytes, 0));
    GET(10 * major + minor, cuDeviceComputeCapability(&major, &minor, 0));
    snprintf(wanted, sizeof wanted, "%04X:%02X:%02X.0", p.pciDomainID, p.pciBusID, p.pciDeviceID);
    TRY(cudaDeviceGetPCIBusId(text, 5, 0));
    GET(strcasecmp(text, wanted), cudaDeviceGetPCIBusId(text, sizeof text, 0));
    GET(device, cudaDeviceGetByPCIBusId(&device, text));
    GET(device, cudaDeviceGetByPCIBusId(&device, text + 5));
    GET(device, cudaDeviceGetByPCIBusId(&device, "00ff:ff:1f.0"));
    GET(device, cudaDeviceGetByPCIBusId(&device, "nonsense"));
    GET(device, cudaChooseDevice(&device, &p));
    CUdevprop old;
    MUST(cuDeviceGetProperties(&old, 0));
    printf("CUdevprop: digest %08x\n", digest(&old, sizeof old));
    cudaChannelFormatDesc format = cudaCreateChannelDesc<float2>();
    printf("float2: %d %d %d %d, kind %d\n", format.x, format.y, format.z, format.w, format.f);
}

__global__ void allocateOnce(void **block) { *block = malloc(16); }

__global__ void greet() { printf("hello\n"); }

void setLimit(int limit, size_t value) {
    size_t kept = 0;
    cudaError_t result = cudaDeviceSetLimit((cudaLimit)limit, value);
    cudaDeviceGetLimit(&kept, (cudaLimit)limit);
    printf("limit %d set to %zu -> %s, now %zu\n", limit, value, cudaGetErrorName(result), kept);
    cudaGetLastError();
}

void limits() {
    size_t value;
    for (int limit : {0, 1, 2, 3, 4, 5, 6, 7, 99}) GET(value, cudaDeviceGetLimit(&value, (cudaLimit)limit));
    for (size_t bytes : {0, 1, 1000, 4097, 600000}) setLimit(cudaLimitStackSize, bytes);
    for (size_t bytes : {0, 1000, 1000000, 3 << 20, 20000001}) setLimit(cudaLimitPrintfFifoSize, bytes);
    for (size_t bytes : {0, 1000, 1000000, 5000000, 20000001}) setLimit(cudaLimitMallocHeapSize, bytes);
    for (size_t depth : {4, 25}) setLimit(cudaLimitDevRuntimeSyncDepth, depth);
    for (size_t count : {0, 1, 100, 5000}) setLimit(cudaLimitDevRuntimePendingLaunchCount, count);
    for (size_t bytes : {0, 1, 32, 33, 100, 128, 129}) setLimit(cudaLimitMaxL2FetchGranularity, bytes);
    for (size_t bytes : {1, 4 << 20, 20000000, 1 << 30, 0}) setLimit(cudaLimitPersistingL2CacheSize, bytes);
    setLimit(99, 1);
    allocateOnce<<<1, 1>>>(allocate<void *>(1));
    MUST(cudaDeviceSynchronize());
    setLimit(cudaLimitMallocHeapSize, 32 << 20);
    greet<<<1, 1>>>();
    MUST(cudaDeviceSynchronize());
    setLimit(cudaLimitPrintfFifoSize, 2 << 20);
    GET(value, cuCtxGetLimit(&value, CU_LIMIT_STACK_SIZE));
    TRY(cudaDeviceGetLimit(nullptr, cudaLimitStackSize));
    TRY(cudaCtxResetPersistingL2Cache());
}

void settings() {
    unsigned flags;
    int value;
    cudaFuncCache cache;
    cudaSharedMemConfig banks;
    GET(flags, cudaGetDeviceFlags(&flags));
    TRY(cudaSetDeviceFlags(cudaDeviceScheduleBlockingSync));
    GET(flags, cudaGetDeviceFlags(&flags));
    GET(flags, cuCtxGetFlags(&flags));
    TRY(cudaSetDeviceFlags(cudaDeviceScheduleYield | cudaDeviceLmemResizeToMax | cudaDeviceMapHost));
    GET(flags, cudaGetDeviceFlags(&flags));
    GET(flags, cuCtxGetFlags(&flags));
    TRY(cudaSetDeviceFlags(3));
    TRY(cudaSetDeviceFlags(0x1000));
    GET(cache, cudaDeviceGetCacheConfig(&cache));
    TRY(cudaDeviceSetCacheConfig(cudaFuncCachePreferL1));
    GET(cache, cudaDeviceGetCacheConfig(&cache));
    TRY(cudaDeviceSetCacheConfig((cudaFuncCache)4));
    GET(banks, cudaDeviceGetSharedMemConfig(&banks));
    TRY(cudaDeviceSetSharedMemConfig(cudaSharedMemBankSizeEightByte));
    GET(banks, cudaDeviceGetSharedMemConfig(&banks));
    TRY(cudaDeviceSetSharedMemConfig((cudaSharedMemConfig)3));
    MUST(cudaDeviceReset());
    GET(flags, cudaGetDeviceFlags(&flags));
    GET(cache, cudaDeviceGetCacheConfig(&cache));
    TRY(cudaInitDevice(0, cudaDeviceScheduleSpin, cudaInitDeviceFlagsAreValid));
    GET(flags, cudaGetDeviceFlags(&flags));
    TRY(cudaInitDevice(1, 0, 0));
    int valid[] = {0, 1};
    TRY(cudaSetValidDevices(valid, 1));
    TRY(cudaSetValidDevices(valid, 2));
    GET(value, cudaDeviceCanAccessPeer(&value, 0, 0));
    GET(value, cudaDeviceCanAccessPeer(&value, 0, 1));
    GET(value, cudaDeviceGetP2PAttribute(&value, cudaDevP2PAttrAccessSupported, 0, 0));
    TRY(cudaDeviceEnablePeerAccess(0, 0));
    TRY(cudaDeviceEnablePeerAccess(1, 0));
    TRY(cudaDeviceDisablePeerAccess(0));
    TRY(cudaProfilerStart());
    TRY(cudaProfilerStop());
    TRY(cudaProfilerStop());
    TRY(cudaGetDeviceCount(nullptr));
    TRY(cudaGetDeviceProperties(nullptr, 0));
    TRY(cudaDeviceGetAttribute(nullptr, cudaDevAttrWarpSize, 0));
    TRY(cudaRuntimeGetVersion(nullptr));
    TRY(cudaDriverGetVersion(nullptr));
}

int main() {
    MUST(cudaFree(nullptr));
    attributes();
    properties();
    limits();
    settings();
}
