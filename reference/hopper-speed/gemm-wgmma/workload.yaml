description: a 1,024-cubed f16 matrix product by wgmma, fed by a warpgroup's tensor loads
module: ../../hopper-apps/matmul-warp-specialised/kernel.ptx
buffers:
  a: {type: f16, count: 1048576, uniform: [-1, 1], seed: 1}
  b: {type: f16, count: 1048576, uniform: [-1, 1], seed: 2}
  c: {type: f16, count: 1048576}
tensorMaps:
  a_map: {buffer: a, size: [1024, 1024], box: [64, 128], swizzleBytes: 128, l2PromotionBytes: 128}
  b_map: {buffer: b, size: [1024, 1024], box: [64, 256], swizzleBytes: 128, l2PromotionBytes: 128}
launches:
- kernel: matmul
  grid: [8, 4]
  block: [384]
  dynamicSharedBytes: 196608
  registers: 168
  args: [a_map, b_map, c, 1024, 1024]
outputs:
  c: {}
