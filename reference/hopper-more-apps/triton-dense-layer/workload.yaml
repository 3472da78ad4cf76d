description: tf32 matrix product with a bias and a SiLU, compiled by Triton
module: kernel.ptx
buffers:
  x: {type: f32, count: 1048576, uniform: [-1, 1], seed: 1}
  w: {type: f32, count: 524288, uniform: [-1, 1], seed: 2}
  bias: {type: f32, count: 1024, uniform: [-1, 1], seed: 3}
  y: {type: f32, count: 2097152}
launches:
- kernel: dense_layer
  block: [128]
  dynamicSharedBytes: 73728
  grid: [16, 16]
  registers: 106
  args: [x, w, bias, y, 0, 0]
outputs:
  y: {tolerance: 0.0001}
