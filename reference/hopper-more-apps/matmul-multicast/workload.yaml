description: f16 matrix product in clusters of two, which share B by multicast and write C by tensor stores
module: kernel.ptx
buffers:
  a: {type: f16, count: 2097152, uniform: [-1, 1], seed: 1}
  b: {type: f16, count: 2097152, uniform: [-1, 1], seed: 2}
  c: {type: f16, count: 4194304}
tensorMaps:
  a_map: {buffer: a, size: [1024, 2048], box: [64, 128], swizzleBytes: 128, l2PromotionBytes: 128}
  b_map: {buffer: b, size: [1024, 2048], box: [64, 64], swizzleBytes: 128, l2PromotionBytes: 128}
  c_map: {buffer: c, size: [2048, 2048], box: [64, 64], swizzleBytes: 128}
launches:
- kernel: matmul
  grid: [16, 16]
  cluster: [2]
  block: [288]
  dynamicSharedBytes: 98304
  registers: 95
  args: [a_map, b_map, c_map, 1024]
outputs:
  c: {tolerance: 0.002}
