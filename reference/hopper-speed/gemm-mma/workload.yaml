description: a 1,024-cubed f16 matrix product by mma.sync, ldmatrix and cp.async
module: ../../apps/matmul-mma-async/kernel.ptx
buffers:
  a: {type: f16, count: 1048576, uniform: [-1, 1], seed: 1}
  b: {type: f16, count: 1048576, uniform: [-1, 1], seed: 2}
  c: {type: f32, count: 1048576}
launches:
- kernel: matmul_mma_async
  grid: [8, 8]
  block: [256]
  registers: 122
  args: [1024, 1024, a, b, c]
outputs:
  c: {}
