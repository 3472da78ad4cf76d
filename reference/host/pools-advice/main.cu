#include "../calls.h"

const cudaMemLocation gpu = {cudaMemLocationTypeDevice, 0}, cpu = {cudaMemLocationTypeHost, 0}, absent = {cudaMemLocationTypeDevice, 1};
cudaStream_t stream;

void counters(const char *when, cudaMemPool_t pool) {
    uint64_t values[4];
    for (int i = 0; i < 4; i++) MUST(cudaMemPoolGetAttribute(pool, cudaMemPoolAttr(cudaMemPoolAttrReservedMemCurrent + i), values + i));
    showHost(when, values, 4);
}

void pools() {
    cudaMemPool_t standard, pool, current;
    char *a, *b;
    int on;
    uint64_t value = 0;
    MUST(cudaDeviceGetDefaultMemPool(&standard, 0));
    for (int reuse = 1; reuse <= 3; reuse++) GET(on, cudaMemPoolGetAttribute(standard, (cudaMemPoolAttr)reuse, &on));
    counters("at first", standard);
    MUST(cudaMallocAsync(&a, 1000, stream));
    counters("1000 bytes", standard);
    MUST(cudaMallocAsync(&b, 40 << 20, stream));
    counters("40 MiB more", standard);
    MUST(cudaFreeAsync(b, stream));
    counters("freed", standard);
    MUST(cudaStreamSynchronize(stream));
    counters("synchronised", standard);
    TRY(cudaMemsetAsync(a, 0, 1001, stream));
    TRY(cudaFreeAsync(a + 8, stream));
    MUST(cudaFreeAsync(a, stream));
    GET(a == b, cudaMallocAsync(&b, 1000, stream));
    MUST(cudaFreeAsync(b, stream));
    TRY(cudaFreeAsync(b, stream));
    MUST(cudaStreamSynchronize(stream));
    counters("all freed", standard);
    TRY(cudaMemPoolSetAttribute(standard, cudaMemPoolAttrUsedMemHigh, &value));
    TRY(cudaMemPoolSetAttribute(standard, cudaMemPoolAttrReservedMemHigh, &value));
    TRY(cudaMemPoolSetAttribute(standard, cudaMemPoolAttrUsedMemCurrent, &value));
    counters("reset", standard);
    value = UINT64_MAX;
    TRY(cudaMemPoolSetAttribute(standard, cudaMemPoolAttrUsedMemHigh, &value));
    TRY(cudaMemPoolGetAttribute(standard, (cudaMemPoolAttr)99, &value));
    MUST(cudaMemPoolSetAttribute(standard, cudaMemPoolAttrReleaseThreshold, &value));
    MUST(cudaMallocAsync(&a, 70 << 20, stream));
    MUST(cudaFreeAsync(a, stream));
    MUST(cudaStreamSynchronize(stream));
    counters("kept", standard);
    MUST(cudaMemPoolTrimTo(standard, 1 << 20));
    counters("trimmed to 1 MiB", standard);
    MUST(cudaMemPoolTrimTo(standard, 0));
    counters("trimmed", standard);
    GET(a == nullptr, cudaMallocAsync(&a, 0, stream));
    TRY(cudaMallocAsync(&a, size_t(1) << 50, stream));
    MUST(cudaMallocHost(&a, 16));
    TRY(cudaFreeAsync(a, stream));
    MUST(cudaMallocManaged(&a, 16));
    TRY(cudaFreeAsync(a, stream));

    cudaMemPoolProps properties = {};
    TRY(cudaMemPoolCreate(&pool, &properties));
    properties.allocType = cudaMemAllocationTypePinned, properties.location = absent;
    TRY(cudaMemPoolCreate(&pool, &properties));
    properties.location = gpu, properties.maxSize = 64 << 20;
    TRY(cudaMemPoolCreate(&pool, &properties));
    TRY(cudaDeviceSetMemPool(0, pool));
    TRY(cudaDeviceSetMemPool(1, pool));
    TRY(cudaDeviceGetDefaultMemPool(&current, 1));
    TRY(cudaMallocAsync(&a, 60 << 20, stream));
    TRY(cudaMallocAsync(&b, 60 << 20, stream));
    counters("its own", pool);
    cudaMemAccessFlags flags;
    cudaMemAccessDesc access = {gpu, cudaMemAccessFlagsProtReadWrite};
    GET(flags, cudaMemPoolGetAccess(&flags, pool, &access.location));
    TRY(cudaMemPoolSetAccess(pool, &access, 1));
    access.flags = cudaMemAccessFlagsProtNone;
    TRY(cudaMemPoolSetAccess(pool, &access, 1));
    TRY(cudaMemPoolDestroy(pool));
    GET(current == standard, cudaDeviceGetMemPool(&current, 0));
    TRY(cudaMemsetAsync(a, 0, 16, stream));
    TRY(cudaFreeAsync(a, stream));
    TRY(cudaMemPoolDestroy(nullptr));
    GET(current == standard, cudaMemGetDefaultMemPool(&current, &access.location, cudaMemAllocationTypePinned));
    properties.location = {cudaMemLocationTypeHostNuma, 0}, properties.maxSize = 0;
    TRY(cudaMemPoolCreate(&pool, &properties));
    GET(a[3] = 5, cudaMallocFromPoolAsync(&a, 16, pool, stream));
}

void range(const char *name, const char *start, size_t bytes) {
    int values[8];
    for (int i = 0; i < 8; i++) MUST(cudaMemRangeGetAttribute(values + i, 4, cudaMemRangeAttribute(i + 1), start, bytes));
    showHost(name, values, 8);
}

void advice() {
    const size_t page = 4096;
    char *m, *device = allocate<char>(16);
    int values[3];
    MUST(cudaMallocManaged(&m, 64 * page));
    range("at first", m, 64 * page);
    TRY(cudaMemAdvise(m + page + 8, page, cudaMemAdviseSetReadMostly, absent));
    TRY(cudaMemAdvise(m, 2 * page, cudaMemAdviseSetPreferredLocation, cpu));
    TRY(cudaMemAdvise(m + 2 * page, 2 * page, cudaMemAdviseSetPreferredLocation, gpu));
    TRY(cudaMemAdvise(m, 3 * page, cudaMemAdviseSetAccessedBy, gpu));
    TRY(cudaMemAdvise(m, page, cudaMemAdviseSetAccessedBy, cpu));
    TRY(cudaMemPrefetchAsync(m, page, cpu, 0, stream));
    TRY(cudaMemPrefetchAsync(m + page, 2 * page, gpu, 0, stream));
    MUST(cudaStreamSynchronize(stream));
    for (int i = 0; i < 5; i++) range("a page", m + i * page, page);
    range("two pages", m + page, 2 * page);
    MUST(cudaMemRangeGetAttribute(values, 12, cudaMemRangeAttributeAccessedBy, m, page));
    showHost("accessed by", values, 3);
    for (int unset : {2, 4, 6}) TRY(cudaMemAdvise(m, 64 * page, (cudaMemoryAdvise)unset, gpu));
    range("unset", m + page, page);
    TRY(cudaMemAdvise(m, page, (cudaMemoryAdvise)7, gpu));
    TRY(cudaMemAdvise(m, 0, cudaMemAdviseSetReadMostly, gpu));
    TRY(cudaMemAdvise(m, 65 * page, cudaMemAdviseSetReadMostly, gpu));
    TRY(cudaMemAdvise(m, page, cudaMemAdviseSetPreferredLocation, absent));
    TRY(cudaMemAdvise(m, page, cudaMemAdviseSetAccessedBy, absent));
    TRY(cudaMemAdvise(device, 16, cudaMemAdviseSetReadMostly, gpu));
    TRY(cudaMemPrefetchAsync(m, 0, gpu, 0, stream));
    TRY(cudaMemPrefetchAsync(m, 65 * page, gpu, 0, stream));
    TRY(cudaMemPrefetchAsync(m, page, absent, 0, stream));
    TRY(cudaMemPrefetchAsync(m, page, {cudaMemLocationTypeInvalid, 0}, 0, stream));
    TRY(cudaMemPrefetchAsync(m, page, gpu, 1, stream));
    TRY(cudaMemRangeGetAttribute(values, 8, cudaMemRangeAttributeReadMostly, m, page));
    TRY(cudaMemRangeGetAttribute(values, 4, (cudaMemRangeAttribute)9, m, page));
    TRY(cudaMemRangeGetAttribute(values, 4, cudaMemRangeAttributeReadMostly, device, 16));
    TRY(cudaStreamAttachMemAsync(stream, m, 0, cudaMemAttachHost));
    TRY(cudaStreamAttachMemAsync(stream, m, 64 * page, cudaMemAttachGlobal));
    TRY(cudaStreamAttachMemAsync(stream, m, page, cudaMemAttachGlobal));
    TRY(cudaStreamAttachMemAsync(stream, m + page, 0, cudaMemAttachGlobal));
    TRY(cudaStreamAttachMemAsync(stream, m, 0, 3));
    TRY(cudaStreamAttachMemAsync(0, m, 0, cudaMemAttachSingle));
    TRY(cudaStreamAttachMemAsync(stream, device, 0, cudaMemAttachGlobal));
}

int main() {
    MUST(cudaStreamCreate(&stream));
    advice();
    pools();
}
