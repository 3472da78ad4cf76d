description: softmax of rows of 65,536, each held by a cluster of eight that moves it by bulk copies
module: kernel.ptx
buffers:
  x: {type: f32, count: 6291456, uniform: [-4, 4], seed: 1}
  y: {type: f32, count: 6291456}
launches:
- kernel: softmax
  grid: [768]
  block: [256]
  registers: 46
  args: [x, y]
outputs:
  y: {tolerance: 0.0001}
