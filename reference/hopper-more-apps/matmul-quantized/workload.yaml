description: a layer with 8-bit weights for 64 tokens, whose wgmma takes the widened weights from registers
module: kernel.ptx
buffers:
  w: {type: u8, count: 25165824, uniform: [0, 256], seed: 1}
  x: {type: f16, count: 131072, uniform: [-1, 1], seed: 2}
  scales: {type: f32, count: 12288, uniform: [0.01, 0.02], seed: 3}
  y: {type: f32, count: 786432}
tensorMaps:
  w_map: {buffer: w, size: [2048, 12288], box: [128, 64], swizzleBytes: 128, l2PromotionBytes: 256}
  x_map: {buffer: x, size: [2048, 64], box: [64, 64], swizzleBytes: 128}
launches:
- kernel: matmul
  grid: [192]
  block: [128]
  dynamicSharedBytes: 98304
  registers: 105
  args: [w_map, x_map, scales, y, 2048]
outputs:
  y: {tolerance: 0.0001}
