description: f16 matrix product with a 2:4 sparse A, in two waves of blocks
module: kernel.ptx
buffers:
  a: {type: f16, count: 1572864, uniform: [-1, 1], seed: 1}
  b: {type: f16, count: 3145728, uniform: [-1, 1], seed: 2}
  metadata: {type: u8, count: 786432, values: [72, 156, 222, 77, 233, 200, 132, 217, 238, 76, 152]}
  c: {type: f32, count: 4194304}
tensorMaps:
  a_map: {buffer: a, size: [768, 2048], box: [64, 128], swizzleBytes: 128, l2PromotionBytes: 128}
  b_map: {buffer: b, size: [1536, 2048], box: [64, 128], swizzleBytes: 128, l2PromotionBytes: 128}
launches:
- kernel: matmul
  grid: [16, 16]
  block: [288]
  dynamicSharedBytes: 212992
  registers: 96
  args: [a_map, b_map, metadata, c, 2048, 1536]
outputs:
  c: {tolerance: 0.0001}
