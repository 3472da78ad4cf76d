description: f16 matrix product whose long sum is split in eight, and joined by atomics, compiled by Triton
module: kernel.ptx
buffers:
  a: {type: f16, count: 4194304, uniform: [-1, 1], seed: 1}
  b: {type: f16, count: 4194304, uniform: [-1, 1], seed: 2}
  c: {type: f32, count: 262144}
launches:
- kernel: split_matmul
  block: [128]
  dynamicSharedBytes: 49152
  grid: [8, 4, 8]
  registers: 92
  args: [a, b, c, 0, 0]
outputs:
  c: {tolerance: 0.0001}
