description: a 1,024-cubed f16 matrix product by WMMA from shared memory
module: ../../apps/matmul-wmma/kernel.ptx
buffers:
  a: {type: f16, count: 1048576, uniform: [-1, 1], seed: 1}
  b: {type: f16, count: 1048576, uniform: [-1, 1], seed: 2}
  c: {type: f32, count: 1048576}
launches:
- kernel: matmul_wmma
  grid: [16, 16]
  block: [128]
  registers: 79
  args: [1024, 1024, a, b, c]
outputs:
  c: {}
