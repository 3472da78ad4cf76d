// A formatted store converts each channel to the surface's type, and a formatted reduction takes its sign from it.
using Surface = cudaSurfaceObject_t;

#define STORE(surface, v) \
  asm volatile("sust.p.1d.v2.b32.trap [%0, {%1}], {%2, %3};" ::"l"(surface), "r"(i), "r"(v.x), "r"(v.y));
#define REDUCE(form, surface, x, v) asm volatile("sured." form " [%0, {%1}], %2;" ::"l"(surface), "r"(x), "r"(v));

extern "C" __global__ void formatted(Surface bytes, Surface shorts, Surface halves, const int2* integers, const int2* floats) {
  int i = threadIdx.x;
  STORE(bytes, integers[i]) STORE(shorts, make_int2(integers[i].x * 200, integers[i].y)) STORE(halves, floats[i])
}

extern "C" __global__ void reductions(Surface sums, Surface signs, Surface sizes, const int* integers) {
  int i = threadIdx.x, v = integers[i];
  REDUCE("b.add.1d.s32.clamp", sums, 4 * (i % 24 - 4), v)
  REDUCE("p.min.1d.b32.zero", signs, i % 24, v)
  REDUCE("p.max.1d.b32.zero", sizes, i % 24, v)
}

extern "C" __global__ void faces(Surface cube) {
  int x = threadIdx.x, y = threadIdx.y, face = threadIdx.z;
  surfCubemapwrite(surfCubemapread<int>(cube, 4 * x, y, face) + 1000 * face, cube, 4 * x, y, face);
}
