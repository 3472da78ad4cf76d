// A loop of fences, each after a store or after nothing.
extern "C" { __device__ unsigned flag; }

#define FENCES(name, fence)                                                    \
  extern "C" __global__ void name(int iterations, int stores, unsigned* out) { \
    unsigned* mine = out + blockIdx.x * blockDim.x + threadIdx.x;              \
    _Pragma("unroll 1") for (int i = 0; i < iterations; i++) {                 \
      if (stores) *mine = i;                                                   \
      asm volatile(fence ::: "memory");                                        \
    }                                                                          \
    *mine = iterations;                                                        \
  }

FENCES(block, "fence.acq_rel.cta;")
FENCES(cluster, "fence.acq_rel.cluster;")
FENCES(gpu, "fence.acq_rel.gpu;")
FENCES(sequential, "fence.sc.gpu;")
FENCES(acquiring, "{ .reg .u32 v; .reg .pred p; ld.acquire.gpu.u32 v, [flag]; setp.ne.u32 p, v, 0; @p trap; }")
FENCES(releasing, "st.release.gpu.u32 [flag], 0;")
