#include "../calls.h"

__global__ void number(int *values) { values[threadIdx.x] = threadIdx.x + 1; }

int main() {
    MUST(cudaFree(nullptr));
    CUmemAllocationProp properties = {}, kept;
    properties.type = CU_MEM_ALLOCATION_TYPE_PINNED;
    properties.location = {CU_MEM_LOCATION_TYPE_DEVICE, 0};
    CUmemAccessDesc access = {properties.location, CU_MEM_ACCESS_FLAGS_PROT_READWRITE};
    size_t page;
    GET(page, cuMemGetAllocationGranularity(&page, &properties, CU_MEM_ALLOC_GRANULARITY_RECOMMENDED));
    GET(page, cuMemGetAllocationGranularity(&page, &properties, CU_MEM_ALLOC_GRANULARITY_MINIMUM));
    CUdeviceptr range;
    CUmemGenericAllocationHandle first, second, found;
    unsigned long long flags;
    int host[8] = {};
    SHOW(cuMemAddressReserve(&range, 1000, 0, 0, 0));
    GET(range % page, cuMemAddressReserve(&range, 4 * page, 0, 0, 0));
    SHOW(cuMemCreate(&first, 1000, &properties, 0));
    SHOW(cuMemCreate(&first, page, &properties, 0));
    SHOW(cuMemCreate(&second, page, &properties, 0));
    GET(kept.location.type, cuMemGetAllocationPropertiesFromHandle(&kept, first));
    SHOW(cuMemMap(range + 4096, page, 0, first, 0));
    SHOW(cuMemMap(range, 2 * page, 0, first, 0));
    SHOW(cuMemMap(range, page, 0, first, 0));
    SHOW(cuMemMap(range, page, 0, second, 0));
    GET(flags, cuMemGetAccess(&flags, &access.location, range));
    SHOW(cuMemcpyHtoD(range, host, sizeof host));
    SHOW(cuMemSetAccess(range, 2 * page, &access, 1));
    SHOW(cuMemMap(range + page, page, 0, second, 0));
    SHOW(cuMemSetAccess(range, 2 * page, &access, 1));
    GET(flags, cuMemGetAccess(&flags, &access.location, range));
    GET(found == second, cuMemRetainAllocationHandle(&found, (void *)(range + page + 8)));
    SHOW(cuMemRelease(found));
    SHOW(cuMemRelease(second));
    int *seam = (int *)(range + page) - 4;
    number<<<1, 8>>>(seam);
    showDevice("across the seam", seam, 8);
    TRY(cudaFree((void *)range));
    SHOW(cuMemAddressFree(range, 4 * page));
    SHOW(cuMemUnmap(range, page));
    SHOW(cuMemcpyHtoD(range, host, sizeof host));
    SHOW(cuMemMap(range + 3 * page, page, 0, first, 0));
    SHOW(cuMemSetAccess(range + 3 * page, page, &access, 1));
    showDevice("mapped elsewhere", (int *)(range + 4 * page) - 4, 4);
    SHOW(cuMemUnmap(range + page, page));
    SHOW(cuMemUnmap(range + 3 * page, page));
    SHOW(cuMemRelease(first));
    SHOW(cuMemAddressFree(range, page));
    SHOW(cuMemAddressFree(range, 4 * page));
}
