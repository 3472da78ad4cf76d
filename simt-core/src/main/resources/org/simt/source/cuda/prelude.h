// The core of CUDA C++ in terms of clang's built-ins, for a machine without the CUDA Toolkit.
#pragma clang system_header
#include <stddef.h>
#include <__clang_cuda_builtin_vars.h>

#define __CUDACC__ 1
#define __global__ __attribute__((global))
#define __device__ __attribute__((device))
#define __host__ __attribute__((host))
#define __shared__ __attribute__((shared))
#define __constant__ __attribute__((constant))
#define __forceinline__ inline __attribute__((always_inline))
#define __align__(bytes) __attribute__((aligned(bytes)))
#define __launch_bounds__(...) __attribute__((launch_bounds(__VA_ARGS__)))
#if __clang_major__ < 15  // Later ones have it as a keyword.
#define __noinline__ __attribute__((noinline))
#endif

// Without debug information of its own, a function's code belongs to the line that calls it.
#define SIMT_DEVICE static __device__ __forceinline__ __attribute__((nodebug))

#define SIMT_VECTORS(name, T)                                                                 \
  struct __align__(2 * sizeof(T)) name##2 { T x, y; };                                        \
  struct name##3 { T x, y, z; };                                                              \
  struct __align__(sizeof(T) < 4 ? 4 * sizeof(T) : 16) name##4 { T x, y, z, w; };             \
  SIMT_DEVICE __host__ name##2 make_##name##2(T x, T y) { return {x, y}; }                    \
  SIMT_DEVICE __host__ name##3 make_##name##3(T x, T y, T z) { return {x, y, z}; }            \
  SIMT_DEVICE __host__ name##4 make_##name##4(T x, T y, T z, T w) { return {x, y, z, w}; }
SIMT_VECTORS(char, signed char)
SIMT_VECTORS(uchar, unsigned char)
SIMT_VECTORS(short, short)
SIMT_VECTORS(ushort, unsigned short)
SIMT_VECTORS(int, int)
SIMT_VECTORS(uint, unsigned)
SIMT_VECTORS(float, float)
SIMT_VECTORS(double, double)

extern "C" {
__device__ int printf(const char*, ...);
__device__ int vprintf(const char*, const char*);
__device__ void* malloc(size_t);
__device__ void free(void*);
__device__ void __assertfail(const char*, const char*, unsigned, const char*, size_t);
}
SIMT_DEVICE void __assert_fail(const char* what, const char* file, unsigned line, const char* in) {
  __assertfail(what, file, line, in, 1);
}

SIMT_DEVICE void __threadfence_block() { __nvvm_membar_cta(); }
SIMT_DEVICE void __threadfence() { __nvvm_membar_gl(); }
SIMT_DEVICE void __syncwarp(unsigned mask = ~0u) { __nvvm_bar_warp_sync(mask); }
SIMT_DEVICE unsigned __ballot_sync(unsigned mask, int p) { return __nvvm_vote_ballot_sync(mask, p); }
SIMT_DEVICE int __all_sync(unsigned mask, int p) { return __nvvm_vote_all_sync(mask, p); }
SIMT_DEVICE int __any_sync(unsigned mask, int p) { return __nvvm_vote_any_sync(mask, p); }
SIMT_DEVICE unsigned __activemask() {
  unsigned mask;
  asm volatile("activemask.b32 %0;" : "=r"(mask));
  return mask;
}

#define SIMT_SHUFFLE(name, mode, last)                                                        \
  template <class T> SIMT_DEVICE T name(unsigned mask, T value, int lane, int width = 32) {   \
    int words[(sizeof(T) + 3) / 4] = {};                                                      \
    __builtin_memcpy(words, &value, sizeof(T));                                               \
    for (int& word : words)                                                                   \
      word = __nvvm_shfl_sync_##mode##_i32(mask, word, lane, (32 - width) << 8 | last);       \
    __builtin_memcpy(&value, words, sizeof(T));                                               \
    return value;                                                                             \
  }
SIMT_SHUFFLE(__shfl_sync, idx, 31)
SIMT_SHUFFLE(__shfl_up_sync, up, 0)
SIMT_SHUFFLE(__shfl_down_sync, down, 31)
SIMT_SHUFFLE(__shfl_xor_sync, bfly, 31)

#define SIMT_ATOMIC(name, builtin, T) \
  SIMT_DEVICE T name(T* at, T value) { return builtin(at, value, __ATOMIC_RELAXED); }
#define SIMT_INTEGERS(T)                                                                      \
  SIMT_ATOMIC(atomicAdd, __atomic_fetch_add, T)                                               \
  SIMT_ATOMIC(atomicSub, __atomic_fetch_sub, T)                                               \
  SIMT_ATOMIC(atomicMin, __atomic_fetch_min, T)                                               \
  SIMT_ATOMIC(atomicMax, __atomic_fetch_max, T)                                               \
  SIMT_ATOMIC(atomicAnd, __atomic_fetch_and, T)                                               \
  SIMT_ATOMIC(atomicOr, __atomic_fetch_or, T)                                                 \
  SIMT_ATOMIC(atomicXor, __atomic_fetch_xor, T)                                               \
  SIMT_ATOMIC(atomicExch, __atomic_exchange_n, T)                                             \
  SIMT_DEVICE T atomicCAS(T* at, T expected, T value) {                                       \
    __atomic_compare_exchange_n(at, &expected, value, false, __ATOMIC_RELAXED, __ATOMIC_RELAXED); \
    return expected;                                                                          \
  }                                                                                           \
  SIMT_DEVICE T min(T a, T b) { return a < b ? a : b; }                                       \
  SIMT_DEVICE T max(T a, T b) { return a > b ? a : b; }
SIMT_INTEGERS(int)
SIMT_INTEGERS(unsigned)
SIMT_INTEGERS(long long)
SIMT_INTEGERS(unsigned long long)
SIMT_DEVICE float atomicAdd(float* at, float value) { return __nvvm_atom_add_gen_f(at, value); }
SIMT_DEVICE double atomicAdd(double* at, double value) { return __nvvm_atom_add_gen_d(at, value); }

template <class T> SIMT_DEVICE T __ldg(const T* at) { return *at; }
SIMT_DEVICE int abs(int x) { return x < 0 ? -x : x; }
SIMT_DEVICE int __popc(unsigned x) { return __builtin_popcount(x); }
SIMT_DEVICE int __clz(int x) { return x ? __builtin_clz(x) : 32; }
SIMT_DEVICE int __ffs(int x) { return __builtin_ffs(x); }
SIMT_DEVICE unsigned __brev(unsigned x) { return __builtin_bitreverse32(x); }
SIMT_DEVICE int __float_as_int(float x) { return __builtin_bit_cast(int, x); }
SIMT_DEVICE float __int_as_float(int x) { return __builtin_bit_cast(float, x); }

// The functions that are one instruction. The rest of CUDA's math is a library of the toolkit.
#define SIMT_REALS(T, f)                                                                      \
  SIMT_DEVICE T sqrt##f(T x) { return __builtin_sqrt##f(x); }                                 \
  SIMT_DEVICE T fabs##f(T x) { return __builtin_fabs##f(x); }                                 \
  SIMT_DEVICE T floor##f(T x) { return __builtin_floor##f(x); }                               \
  SIMT_DEVICE T ceil##f(T x) { return __builtin_ceil##f(x); }                                 \
  SIMT_DEVICE T trunc##f(T x) { return __builtin_trunc##f(x); }                               \
  SIMT_DEVICE T rint##f(T x) { return __builtin_rint##f(x); }                                 \
  SIMT_DEVICE T fmin##f(T a, T b) { return __builtin_fmin##f(a, b); }                         \
  SIMT_DEVICE T fmax##f(T a, T b) { return __builtin_fmax##f(a, b); }                         \
  SIMT_DEVICE T fma##f(T a, T b, T c) { return __builtin_fma##f(a, b, c); }                   \
  SIMT_DEVICE T min(T a, T b) { return fmin##f(a, b); }                                       \
  SIMT_DEVICE T max(T a, T b) { return fmax##f(a, b); }
SIMT_REALS(float, f)
SIMT_REALS(double, )
SIMT_DEVICE float rsqrtf(float x) { return __nvvm_rsqrt_approx_f(x); }
SIMT_DEVICE float __expf(float x) { return __nvvm_ex2_approx_f(x * 1.44269504f); }
SIMT_DEVICE float __logf(float x) { return __nvvm_lg2_approx_f(x) * 0.693147181f; }
SIMT_DEVICE float __sinf(float x) { return __nvvm_sin_approx_f(x); }
SIMT_DEVICE float __cosf(float x) { return __nvvm_cos_approx_f(x); }
