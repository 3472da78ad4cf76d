description: s8 matrix product with tensor maps and an s32 result, compiled by Triton
module: kernel.ptx
buffers:
  a: {type: s8, count: 4194304, uniform: [-128, 128], seed: 1}
  b: {type: s8, count: 4194304, uniform: [-128, 128], seed: 2}
  c: {type: s32, count: 4194304}
tensorMaps:
  a_map: {buffer: a, size: [2048, 2048], box: [128, 128], swizzleBytes: 128, l2PromotionBytes: 128}
  b_map: {buffer: b, size: [2048, 2048], box: [128, 256], swizzleBytes: 128, l2PromotionBytes: 128}
launches:
- kernel: integer_matmul
  block: [256]
  dynamicSharedBytes: 147480
  grid: [16, 8]
  registers: 162
  args: [a_map, 2048, 2048, 2048, 1, b_map, 2048, 2048, 2048, 1, c, 0, 0]
outputs:
  c: {}
