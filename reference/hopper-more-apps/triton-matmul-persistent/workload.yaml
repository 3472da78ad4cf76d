description: bf16 matrix product by one block an SM, each taking three tiles in turn, compiled by Triton
module: kernel.ptx
buffers:
  a: {type: bf16, count: 1572864, uniform: [-1, 1], seed: 1}
  b: {type: bf16, count: 1048576, uniform: [-1, 1], seed: 2}
  c: {type: bf16, count: 6291456}
tensorMaps:
  a_map: {buffer: a, size: [512, 3072], box: [64, 128], swizzleBytes: 128, l2PromotionBytes: 128}
  b_map: {buffer: b, size: [2048, 512], box: [64, 64], swizzleBytes: 128, l2PromotionBytes: 128}
  c_map: {buffer: c, size: [2048, 3072], box: [64, 128], swizzleBytes: 128, l2PromotionBytes: 128}
launches:
- kernel: persistent_matmul
  block: [256]
  dynamicSharedBytes: 163872
  grid: [132]
  registers: 90
  args: [a_map, 3072, 512, 512, 1, b_map, 512, 2048, 2048, 1, c_map, 3072, 2048, 2048, 1, 0, 0]
outputs:
  c: {tolerance: 0.016}
