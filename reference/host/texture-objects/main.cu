#include "../calls.h"

const cudaChannelFormatDesc floats = {32, 0, 0, 0, cudaChannelFormatKindFloat}, ints = {32, 0, 0, 0, cudaChannelFormatKindSigned},
                            bytes = {8, 0, 0, 0, cudaChannelFormatKindUnsigned}, halves = {16, 0, 0, 0, cudaChannelFormatKindFloat};

__global__ void plane(cudaTextureObject_t t, unsigned *out) { out[threadIdx.x] = tex2D<unsigned>(t, threadIdx.x + 0.5f, 0.5f); }
__global__ void layer(cudaTextureObject_t t, unsigned *out) { out[threadIdx.x] = tex2DLayered<unsigned>(t, 0.5f, 0.5f, threadIdx.x); }
__global__ void level(cudaTextureObject_t t, unsigned *out) { out[threadIdx.x] = tex2DLod<unsigned>(t, 0.01f, 0.01f, threadIdx.x); }
__global__ void store(cudaSurfaceObject_t s) { surf2Dwrite(77u, s, 0, 0); }

void run(const char *name, void (*kernel)(cudaTextureObject_t, unsigned *), cudaTextureObject_t texture) {
    unsigned *out = allocate<unsigned>(4);
    kernel<<<1, 4>>>(texture, out);
    printf("%s:", name);
    for (unsigned value : download(out, 4)) printf(" %x", value);
    printf("\n");
}

// Gives each texel of an array its number, counted from `first`, in its low byte.
void number(cudaArray_t array, int first) {
    cudaMemcpy3DParms p = {};
    cudaChannelFormatDesc f;
    MUST(cudaArrayGetInfo(&f, &p.extent, nullptr, array));
    p.extent.height += !p.extent.height, p.extent.depth += !p.extent.depth;
    size_t size = (f.x + f.y + f.z + f.w) / 8;
    std::vector<char> texels(size * p.extent.width * p.extent.height * p.extent.depth);
    for (size_t i = 0; i < texels.size(); i += size) texels[i] = first++;
    p.dstArray = array, p.srcPtr = {texels.data(), size * p.extent.width, 0, p.extent.height}, p.kind = cudaMemcpyHostToDevice;
    MUST(cudaMemcpy3D(&p));
}

cudaResourceDesc array(cudaChannelFormatDesc format, cudaExtent size = {4, 4, 0}, unsigned flags = 0) {
    cudaResourceDesc r = {cudaResourceTypeArray};
    MUST(cudaMalloc3DArray(&r.res.array.array, &format, size, flags));
    number(r.res.array.array, 1);
    return r;
}

cudaResourceDesc mipmap(unsigned flags = 0) {
    cudaResourceDesc r = {cudaResourceTypeMipmappedArray};
    MUST(cudaMallocMipmappedArray(&r.res.mipmap.mipmap, &ints, {8, 8, 0}, 4, flags));
    for (int i = 0; i < 4; i++) {
        cudaArray_t level;
        MUST(cudaGetMipmappedArrayLevel(&level, r.res.mipmap.mipmap, i));
        number(level, 16 * (i + 1));
    }
    return r;
}

cudaResourceDesc linear(void *at, cudaChannelFormatDesc format, size_t size) {
    cudaResourceDesc r = {cudaResourceTypeLinear};
    r.res.linear = {at, format, size};
    return r;
}

cudaResourceDesc pitched(void *at, size_t width, size_t height, size_t pitch) {
    cudaResourceDesc r = {cudaResourceTypePitch2D};
    r.res.pitch2D = {at, floats, width, height, pitch};
    return r;
}

cudaTextureObject_t t;
cudaSurfaceObject_t s;
const cudaTextureDesc plain = {};

cudaError_t create(cudaResourceDesc r, cudaTextureDesc d = plain, const cudaResourceViewDesc *view = nullptr) { return cudaCreateTextureObject(&t, &r, &d, view); }

cudaError_t surface(cudaResourceDesc r) { return cudaCreateSurfaceObject(&s, &r); }

void memory() {
    char *p = allocate<char>(1 << 20), *pinned, *managed;
    alignas(512) static char pageable[512];
    MUST(cudaMallocHost(&pinned, 4096));
    MUST(cudaMallocManaged(&managed, 4096));
    TRY(create(linear(p + 512, floats, 64)));
    TRY(create(linear(p + 256, floats, 64)));
    TRY(create(linear(p + 4, floats, 64)));
    TRY(create(linear(p, floats, 0)));
    TRY(create(linear(p, floats, 6)));
    TRY(create(linear(p, floats, 1 << 21)));
    TRY(create(linear(p, floats, 1ull << 32)));
    TRY(create(linear(nullptr, floats, 64)));
    TRY(create(linear(nullptr, floats, 0)));
    TRY(create(linear(pageable, floats, 64)));
    TRY(create(linear(pinned, floats, 64)));
    TRY(create(linear(managed, floats, 64)));
    TRY(create(linear(p, {8, 8, 8, 0, cudaChannelFormatKindSigned}, 64)));
    TRY(create(pitched(p, 8, 4, 32)));
    TRY(create(pitched(p + 32, 8, 4, 32)));
    TRY(create(pitched(p, 9, 4, 32)));
    TRY(create(pitched(p, 0, 4, 32)));
    TRY(create(pitched(p, 8, 0, 32)));
    TRY(create(pitched(p, 8, 1, 0)));
    TRY(create(pitched(p, 8, 1, 2097120)));
    TRY(create(pitched(p, 8, 1, 2097152)));
    TRY(create(pitched(p, 8, 40000, 32)));
    TRY(create(pitched(allocate<char>(1 << 22), 8, 65000, 32)));
    TRY(create(pitched(allocate<char>(1 << 22), 8, 65001, 32)));
    TRY(create(pitched(p, 131073, 1, 1 << 20)));
    TRY(create({(cudaResourceType)9}));
    TRY(create({cudaResourceTypeArray}));
    TRY(create({cudaResourceTypeMipmappedArray}));
    cudaResourceDesc r = linear(p, floats, 64);
    TRY(cudaCreateTextureObject(nullptr, &r, &plain, nullptr));
    TRY(cudaCreateTextureObject(&t, nullptr, &plain, nullptr));
}

void samplers() {
    char *p = allocate<char>(4096);
    const cudaChannelFormatDesc unit = {8, 0, 0, 0, cudaChannelFormatKindUnsignedNormalized8X1};
    for (cudaChannelFormatDesc f : {bytes, ints, halves, floats, unit})
        for (cudaResourceDesc r : {array(f), linear(p, f, 64)}) {
            printf("%d bits of kind %d in type %d:", f.x, f.f, r.resType);
            for (int i = 0; i < 4; i++) {
                cudaTextureDesc d = {};
                d.filterMode = (cudaTextureFilterMode)(i & 1), d.readMode = (cudaTextureReadMode)(i >> 1);
                printf(" %s", cudaGetErrorName(create(r, d)));
            }
            printf("\n");
        }
    cudaGetLastError();
    cudaTextureDesc d;
    TRY((d = plain, d.addressMode[0] = (cudaTextureAddressMode)7, create(array(floats), d)));
    TRY((d = plain, d.filterMode = (cudaTextureFilterMode)7, create(array(floats), d)));
    TRY((d = plain, d.normalizedCoords = 1, create(linear(p, floats, 64), d)));
    TRY((d = plain, d.seamlessCubemap = 1, create(array(floats), d)));
    TRY((d = plain, d.seamlessCubemap = 1, create(array(floats, {4, 4, 6}, cudaArrayCubemap), d)));
    TRY((d = plain, d.sRGB = 1, create(array(floats), d)));
    TRY((d = plain, d.maxAnisotropy = 99, create(array(floats), d)));
    TRY(create(mipmap()));
    TRY((d = plain, d.normalizedCoords = 1, d.mipmapFilterMode = cudaFilterModeLinear, create(mipmap(), d)));
    TRY((d = plain, d.normalizedCoords = 1, d.minMipmapLevelClamp = 2, create(mipmap(), d)));
}

void destroyed() {
    cudaResourceDesc got;
    TRY(create(array(floats)));
    TRY(cudaDestroyTextureObject(t));
    TRY(cudaDestroyTextureObject(t));
    TRY(cudaGetTextureObjectResourceDesc(&got, t));
    TRY(cudaDestroyTextureObject(12345));
    TRY(cudaDestroySurfaceObject(12345));
}

void surfaces() {
    cudaResourceDesc r = array(ints, {4, 4, 0}, cudaArraySurfaceLoadStore), got;
    TRY(surface(r));
    GET(got.res.array.array == r.res.array.array, cudaGetSurfaceObjectResourceDesc(&got, s));
    TRY(cudaDestroySurfaceObject(s));
    TRY(cudaDestroySurfaceObject(0));
    TRY(surface(array(ints)));
    TRY(surface(linear(allocate<char>(64), ints, 64)));
    TRY(surface(pitched(allocate<char>(512), 8, 4, 32)));
    TRY(surface({cudaResourceTypeArray}));
    cudaResourceDesc levels = mipmap(cudaArraySurfaceLoadStore);
    TRY(surface(levels));
    MUST(cudaGetMipmappedArrayLevel(&r.res.array.array, levels.res.mipmap.mipmap, 2));
    TRY(surface(r));
    store<<<1, 1>>>(s);
    cudaTextureDesc d = {};
    d.normalizedCoords = 1, d.maxMipmapLevelClamp = 3;
    TRY(create(levels, d));
    run("levels", level, t);
    TRY(create(r));
    run("one level", plane, t);
}

void views() {
    cudaResourceDesc r = array(ints), layers = array(ints, {2, 2, 5}, cudaArrayLayered);
    cudaResourceViewDesc view = {cudaResViewFormatUnsignedChar4, 4, 4}, v;
    cudaTextureDesc d = {};
    TRY(create(r, plain, &view));
    run("as bytes", plane, t);
    GET(v.format, cudaGetTextureObjectResourceViewDesc(&v, t));
    TRY((v = view, v.format = cudaResViewFormatNone, create(r, plain, &v)));
    TRY((v = view, v.format = cudaResViewFormatUnsignedChar1, create(r, plain, &v)));
    TRY((v = view, v.format = (cudaResourceViewFormat)99, create(r, plain, &v)));
    TRY((v = view, v.width = 2, create(r, plain, &v)));
    TRY((v = view, v.height = 0, create(r, plain, &v)));
    TRY((v = view, v.depth = 1, create(r, plain, &v)));
    TRY((v = view, v.lastLayer = 1, create(r, plain, &v)));
    TRY((v = view, v.lastMipmapLevel = 1, create(r, plain, &v)));
    TRY(create(linear(allocate<char>(64), ints, 64), plain, &view));
    TRY((v = view, v.format = cudaResViewFormatFloat1, d.filterMode = cudaFilterModeLinear, create(r, d, &v)));
    view = {cudaResViewFormatSignedInt1, 2, 2, 5, 0, 0, 1, 3};
    TRY(create(layers, plain, &view));
    run("layers 1 to 3", layer, t);
    TRY((v = view, v.lastLayer = 5, create(layers, plain, &v)));
    TRY((v = view, v.lastLayer = 0, create(layers, plain, &v)));
    view = {cudaResViewFormatSignedInt1, 8, 8, 0, 1, 2};
    d = plain, d.normalizedCoords = 1, d.maxMipmapLevelClamp = 3;
    TRY(create(mipmap(), d, &view));
    run("levels 1 to 2", level, t);
    TRY((v = view, v.lastMipmapLevel = 4, create(mipmap(), d, &v)));
}

int main() {
    setvbuf(stdout, nullptr, _IOLBF, 0);
    apart("memory", memory);
    apart("samplers", samplers);
    apart("destroyed objects", destroyed);
    apart("surfaces", surfaces);
    apart("views", views);
}
