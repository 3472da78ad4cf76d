description: bulk copies and reductions from one block's shared memory to another's
module: kernel.ptx
buffers:
  src: {type: u32, count: 2048, uniform: [0, 4294967296], seed: 1}
  out: {type: u32, count: 1024}
launches:
- kernel: pass_on
  grid: [4]
  cluster: [4]
  block: [256]
  registers: 13
  args: [src, out]
outputs:
  out: {}
