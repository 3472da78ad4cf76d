description: 16 Jacobi sweeps of 60 plates, each spread over a cluster of four, with a cluster barrier between sweeps
module: kernel.ptx
buffers:
  plates: {type: f32, count: 491520, uniform: [0, 1], seed: 1}
launches:
- kernel: jacobi
  grid: [240]
  cluster: [4]
  block: [128, 2]
  registers: 32
  args: [plates, 16]
outputs:
  plates: {}
